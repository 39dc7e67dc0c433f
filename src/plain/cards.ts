/**
 * Cards that know who has seen them. Everything else in a plain state is public, and stays so because the
 * rules cannot read a card that some seat has not seen: they have no way to copy a secret out of it.
 */

import { quote } from '../core/errors.js';
import { MAX_SEATS } from '../core/game.js';

export interface PlainCard {
  /** Throws if the card is hidden from those for whom the calling function works. */
  readonly name: string;
  /** Whether every seat has seen it. */
  readonly isPublic: boolean;
  /** Lets every seat see the card. It stays known wherever it goes. */
  show(): PlainCard;
  showTo(seat: number): PlainCard;
  /** Its name, or `?` where `name` would throw. */
  toString(): string;
}

/** One seat's cards. They have no order, so playing one tells nothing of the others. */
export interface Hand {
  readonly size: number;
  /** A name for each card, in the order of the game's `deck`. Throws if one is hidden, as `name` does. */
  names(): string[];
  /** Whether it holds a card of that name. Throws if one is hidden. */
  has(name: string): boolean;
  /** The names of the cards that every seat has seen. */
  known(): string[];
  /** The owner sees the cards that are added. */
  add(...cards: PlainCard[]): void;
  /** Removes a card and shows it to all. Of several with that name, it takes one that is known already. */
  take(name: string): PlainCard;
  show(): Hand;
  /** The names, with a `?` for each hidden card. */
  toString(): string;
}

/** Sets of seats have a bit for each. */
export const ALL_SEATS = -1;
/** The code of a blank card. Blanks sort last. */
export const BLANK = 0x10000;

/** The seats that must have seen a card for it to be read now, and the function that is running. */
const reading = { seats: 0, part: '' };

export class HiddenCardError extends Error {
  constructor() {
    const { seats, part } = reading;
    super(
      seats === 0
        ? 'this card is hidden from the seat whose view this is, so it has no name to read'
        : seats === ALL_SEATS
          ? `${part}() read a card that not every seat has seen. Call show() on it first, or make the decision a move of the seat that holds it`
          : `${part}() read a card that the seat to move has not seen. Call showTo(seat) on it in setup() or play(), or do without it`,
    );
  }
}

function checkSeat(seat: number, what: string): number {
  if (Number.isInteger(seat) && seat >= 0 && seat < MAX_SEATS) return seat;
  throw new Error(`${what} needs a seat, counted from 0, not ${quote(seat)}`);
}

export class TrackedCard implements PlainCard {
  constructor(
    /** An index into the game's `cardNames`, or `BLANK`. */
    public code: number,
    public face: string,
    public unseenBy: number,
  ) {}

  get isReadable(): boolean {
    return (this.unseenBy & reading.seats) === 0 && this.code !== BLANK;
  }

  get name(): string {
    if (this.isReadable) return this.face;
    throw new HiddenCardError();
  }

  get isPublic(): boolean {
    return this.unseenBy === 0;
  }

  show(): this {
    this.unseenBy = 0;
    return this;
  }

  showTo(seat: number): this {
    this.unseenBy &= ~(1 << checkSeat(seat, 'showTo()'));
    return this;
  }

  toString(): string {
    return this.isReadable ? this.face : '?';
  }

  toJSON(): string | null {
    return this.isReadable ? this.face : null;
  }
}

export class SortedHand implements Hand {
  constructor(
    readonly owner: number,
    readonly held: TrackedCard[],
  ) {}

  get size(): number {
    return this.held.length;
  }

  names(): string[] {
    return this.held.map((card) => card.name);
  }

  has(name: string): boolean {
    const { held } = this;
    // The owner has seen every card, and blanks sort last.
    if (
      (reading.seats & ~(1 << this.owner)) !== 0 ||
      (held.length > 0 && held[held.length - 1].code === BLANK)
    )
      return this.names().includes(name);
    for (let at = 0; at < held.length; at++) if (held[at].face === name) return true;
    return false;
  }

  known(): string[] {
    return this.held.filter((card) => card.isPublic).map((card) => card.face);
  }

  add(...cards: PlainCard[]): void {
    const first = this.held.length;
    for (const card of cards) {
      if (!(card instanceof TrackedCard))
        throw new Error(`a hand holds the cards that setup() was given, not ${quote(card)}`);
      this.held.push(card.showTo(this.owner));
    }
    this.sort(first);
  }

  take(name: string): PlainCard {
    const { held } = this;
    let at = 0;
    while (at < held.length && held[at].face !== name) at++;
    if (at === held.length) throw new Error(`seat ${this.owner} holds no ${quote(name)} to take`);
    // A copy may have been shown since the hand was sorted.
    for (let next = at + 1; next < held.length && held[next].face === name; next++)
      if (held[next].unseenBy < held[at].unseenBy) at = next;
    const card = held[at];
    // Quicker than `splice`, which makes a list.
    while (++at < held.length) held[at - 1] = held[at];
    held.pop();
    return card.show();
  }

  show(): this {
    for (const card of this.held) card.show();
    return this;
  }

  toString(): string {
    const shown = this.held.filter((card) => card.isReadable);
    return [...shown, ...'?'.repeat(this.size - shown.length)].join(' ') || '-';
  }

  toJSON(): { size: number; cards: string[]; known: string[] } {
    const cards = this.held.filter((card) => card.isReadable).map((card) => card.face);
    return { size: this.size, cards, known: this.known() };
  }

  /** By name, and public cards first. Insertion sort: hands are short and nearly in order. */
  sort(first: number = 1): this {
    const { held } = this;
    for (let next = first; next < held.length; next++) {
      const card = held[next];
      let at = next;
      for (; at > 0 && (held[at - 1].code - card.code || held[at - 1].unseenBy - card.unseenBy) > 0; at--)
        held[at] = held[at - 1];
      held[at] = card;
    }
    return this;
  }
}

export function newHand(owner: number, cards: readonly PlainCard[] = []): Hand {
  const hand = new SortedHand(checkSeat(owner, 'newHand()'), []);
  hand.add(...cards);
  return hand;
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
  reading.seats = seats;
  reading.part = part;
}

export function stopReading(): void {
  reading.seats = 0;
}
