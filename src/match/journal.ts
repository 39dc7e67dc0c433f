/**
 * Memory that a worker shares with the main thread, saying what it is doing. When an agent hangs or
 * takes its thread down, the journal still tells whose fault it was and how the game stood.
 */
export const MAX_GAME_LENGTH = 1_000_000;

const enum Word {
  /** Goes up at every call into an agent. 0 while the task waits for a thread. */
  Calls,
  /** A seat, or an `Activity`. */
  Busy,
  /** 1 during set-up and the game's own code, which get more time than a move may. */
  Patient,
  Game,
  Moves,
  Count,
}

export const enum Activity {
  Loading = -2,
  Refereeing = -1,
}

export class Journal {
  readonly #words: Int32Array;
  /** Each move's place among the legal ones, which unlike its code means the same on every thread. */
  readonly #choices: Uint16Array;

  constructor(
    readonly memory: SharedArrayBuffer = new SharedArrayBuffer(4 * Word.Count + 2 * MAX_GAME_LENGTH),
  ) {
    this.#words = new Int32Array(memory, 0, Word.Count);
    this.#choices = new Uint16Array(memory, 4 * Word.Count);
  }

  reset(): void {
    this.#words.fill(0);
    this.#words[Word.Busy] = Activity.Loading;
  }

  startGame(index: number): void {
    this.#words[Word.Game] = index;
    this.#words[Word.Moves] = 0;
  }

  enter(seatOrActivity: number, patient: boolean = seatOrActivity < 0): void {
    this.#words[Word.Patient] = patient ? 1 : 0;
    this.#words[Word.Calls]++;
    this.#words[Word.Busy] = seatOrActivity;
  }

  noteMove(choice: number): void {
    this.#choices[this.#words[Word.Moves]++] = choice;
  }

  get calls(): number {
    return Atomics.load(this.#words, Word.Calls);
  }

  /** Where the worker stands. Reliable while `calls` stands still. */
  read(): { busy: number; game: number; choices: Uint16Array } {
    const [, busy, , game, moves] = this.#words;
    return { busy, game, choices: this.#choices.slice(0, moves) };
  }

  get patient(): boolean {
    return Atomics.load(this.#words, Word.Patient) === 1;
  }
}
