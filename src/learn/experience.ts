/** Decisions as they are played, and what each proved to be worth. */
import type { Encoding } from '../core/features.js';
import { MAX_SEATS, type Rewards } from '../core/game.js';
import type { Shape } from '../net/shape.js';

/** Flat arrays, decision after decision. `moves` holds only the legal moves of each. */
export interface Experience {
  readonly games: number;
  readonly positions: Float32Array;
  readonly moves: Float32Array;
  readonly counts: Int32Array;
  readonly actions: Int32Array;
  /** Of the action, under the weights that chose it. */
  readonly logChances: Float32Array;
  /** For each legal move, the logarithm of the magnet's chance. Empty in a run without a magnet. */
  readonly magnets: Float32Array;
  readonly advantages: Float32Array;
  /** `MAX_SEATS` for each: what the values should have been. */
  readonly returns: Float32Array;
}

/** A `Float32Array` that grows. */
class Column {
  length = 0;
  #data = new Float32Array(1024);

  add(values: Float32Array): void {
    if (this.length + values.length > this.#data.length) {
      const larger = new Float32Array(2 * (this.length + values.length));
      larger.set(this.#data);
      this.#data = larger;
    }
    this.#data.set(values, this.length);
    this.length += values.length;
  }

  take(): Float32Array {
    const taken = this.#data.slice(0, this.length);
    this.length = 0;
    return taken;
  }
}

export type Decision = Pick<Encoding, 'position' | 'moves' | 'count'>;

export class Recorder {
  games = 0;
  readonly #positions = new Column();
  readonly #moves = new Column();
  readonly #magnets: number[] = [];
  readonly #counts: number[] = [];
  readonly #actions: number[] = [];
  readonly #logChances: number[] = [];
  readonly #advantages: number[] = [];
  /** The network's values until `settle` turns them into returns. */
  readonly #returns: number[] = [];

  constructor(
    private readonly shape: Shape,
    private readonly rewards: Rewards,
    private readonly lambda: number,
  ) {}

  get size(): number {
    return this.#counts.length;
  }

  /** Returns the decision's number, for `settle`. */
  add({ position, moves, count }: Decision, action: number, chance: number, values: Float64Array): number {
    this.#positions.add(position);
    this.#moves.add(moves.subarray(0, count * this.shape.moveSize));
    this.#actions.push(action);
    this.#logChances.push(Math.log(chance));
    this.#advantages.push(0);
    for (const value of values) this.#returns.push(value);
    return this.#counts.push(count) - 1;
  }

  addMagnet(chances: Float64Array): void {
    for (const chance of chances) this.#magnets.push(Math.log(chance + Number.EPSILON));
  }

  /**
   * Generalised advantage estimation (Schulman et al., 2016) along one seat's decisions in a finished game.
   * Rivals' decisions are passed over: their values know nothing of this seat's cards.
   */
  settle(decisions: readonly number[], seat: number, paid: ArrayLike<number>): void {
    const { lambda } = this;
    const { min, max } = this.rewards;
    for (let step = 0; step < paid.length; step++) {
      let target = (paid[(seat + step) % paid.length] - min) / (max - min);
      for (let index = decisions.length - 1; index >= 0; index--) {
        const at = decisions[index] * MAX_SEATS + step;
        const value = this.#returns[at];
        this.#returns[at] = target;
        if (step === 0) this.#advantages[decisions[index]] = target - value;
        target = lambda * target + (1 - lambda) * value;
      }
    }
  }

  /** Empties the recorder. */
  take(): Experience {
    const experience = {
      games: this.games,
      positions: this.#positions.take(),
      moves: this.#moves.take(),
      magnets: Float32Array.from(this.#magnets.splice(0)),
      counts: Int32Array.from(this.#counts.splice(0)),
      actions: Int32Array.from(this.#actions.splice(0)),
      logChances: Float32Array.from(this.#logChances.splice(0)),
      advantages: Float32Array.from(this.#advantages.splice(0)),
      returns: Float32Array.from(this.#returns.splice(0)),
    };
    this.games = 0;
    return experience;
  }
}
