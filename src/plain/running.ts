/** What the cards, hands and dice need to know of the call into an author's rules that is under way. */
import type { Chance } from '../core/chance.js';
import { quote } from '../core/errors.js';
import { MAX_SEATS } from '../core/game.js';
import type { Deductions } from './deductions.js';

/** Sets of seats have a bit for each. */
export const ALL_SEATS = -1;

/** What stays the same from game to game. */
export interface Equipment {
  /** The set of all seats. */
  readonly everyone: number;
  readonly cardNames: readonly string[];
  readonly hasSecretMoves: boolean;
  /** The deck in order, whether or not it is shuffled. */
  readonly cards: readonly number[];
}

/** The game that `setup`, `play` or `evaluate` is changing. */
export interface Changing {
  readonly equipment: Equipment;
  readonly chance: Chance;
  /** Undefined in a playout, from which no sample is ever drawn. */
  deductions: Deductions | undefined;
  /** What all have learnt in this move that no card shows, such as a roll. */
  news: string;
}

interface Running {
  /** The seats that must have seen a card for it to be read now. */
  seats: number;
  /** The author's function. */
  part: string;
  changing: Changing | undefined;
  /** The seats to which the rules have shown something new in this move, other than by playing a card. */
  shownTo: number;
}

export const running: Running = { seats: 0, part: '', changing: undefined, shownTo: 0 };

/** `call` is one that only a function that changes the state may make. */
export function changingFor(call: string): Changing {
  const { changing, part } = running;
  if (changing && (part === 'play' || part === 'setup' || part === 'evaluate')) return changing;
  throw new Error(`${call} can be called only in setup(), play() and evaluate()`);
}

/** For a call that hides the choice of the move. That is of no use if all seats are told the move. */
export function hidingFor(call: string): Changing {
  const changing = changingFor(call);
  if (changing.equipment.hasSecretMoves || running.part !== 'play') return changing;
  throw new Error(
    `${call} hides a choice, but every seat sees the move that made it. Add seenAs() to the game`,
  );
}

export class HiddenCardError extends Error {
  constructor(what: string = 'card') {
    const { seats, part } = running;
    super(
      seats === 0
        ? `this ${what} is hidden from the seat whose view this is, so it has no ${what === 'card' ? 'name' : 'value'} to read`
        : seats === ALL_SEATS
          ? `${part}() read a ${what} that not every seat has seen. Call show() on it first, or make the decision a move of the seat that holds it`
          : `${part}() read a ${what} that the seat to move has not seen. Call showTo(seat) on it in setup() or play(), or do without it`,
    );
  }
}

export function checkSeat(seat: number, what: string): number {
  if (Number.isInteger(seat) && seat >= 0 && seat < MAX_SEATS) return seat;
  throw new Error(`${what} needs a seat, counted from 0, not ${quote(seat)}`);
}

/** Runs a part of the rules, letting it read only the cards that all of `seats` have seen. */
export function readingAs<T>(seats: number, part: string, run: () => T): T {
  startReading(seats, part);
  try {
    return run();
  } finally {
    stopReading();
  }
}

/** The two halves of `readingAs`, for the calls of every move, which should make no closure. */
export function startReading(seats: number, part: string): void {
  running.seats = seats;
  running.part = part;
}

export function stopReading(): void {
  running.seats = 0;
  running.changing = undefined;
}
