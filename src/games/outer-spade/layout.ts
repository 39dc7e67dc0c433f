/**
 * Where things lie in an Outer Spade state, and how moves are packed.
 *
 * The Outer Core and the pile are stretches of one ring of slots. Their bounds only count up, and
 * `slot` wraps them:
 *
 *   … │ flipped panels │ face-down panels │ … drawn … │ the pile, top first │ …
 *                      Panel              CoreEnd     PileTop               PileEnd
 */
export type State = Int32Array;

/** Offsets into a state. Its first 64 words are the ring; bags take two words each. */
export const enum At {
  /** The seat to move, or `GAME_OVER`. */
  Mover = 64,
  OnTurn,
  Ending,
  /** The Inner Core's top. */
  Top,
  /** The top card of the last settled panel, or 0 when none is settled. */
  Settled,
  /** 1 while a mismatch is open. */
  Mismatch,
  Panel,
  CoreEnd,
  PileTop,
  PileEnd,
  Drawn,
  Placed,
  Flipped,
  /** 1 once this turn has seen a move other than `wait` and `end`. */
  Busy,
  IdleTurns,
  /** Cards that can never come back: the whole Inner Core and discarded Aliens. */
  Gone,
  /** In a concealed state, all the cards that were hidden. */
  Unseen = 81,
  Seats = 83,
}

/** Offsets into a seat's part of the state. */
export const enum Seat {
  Hand = 0,
  /** The part of the hand that all seats know. */
  Known = 2,
  Size = 4,
  Words = 5,
}

/** A slot holds a rank, a flag, and for a flipped panel the rank that covers it. */
export const enum Slot {
  Count = 64,
  RankMask = 15,
  /** The rank of a card that a concealed state hides. */
  Hidden = 14,
  /** Set on a card that all seats know: an ace sent under the pile, or a flipped panel. */
  Public = 16,
  CoverShift = 8,
}

export const enum Rank {
  Ace = 0,
  /** A rank that no hand holds. */
  None = 13,
}

export const enum Ending {
  None,
  Out,
  Exhausted,
  Idle,
}

/** A move is its kind plus a rank or a seat. */
export const enum Kind {
  Wait = 0,
  End = 16,
  Draw = 32,
  Place = 48,
  Flip = 64,
  Cover = 80,
  Take = 96,
  Alien = 112,
  Give = 128,
  Codes = 144,
  Mask = 240,
  ArgumentMask = 15,
}

export function slot(position: number): number {
  return position & (Slot.Count - 1);
}

export function seatAt(seat: number): number {
  return At.Seats + Seat.Words * seat;
}

export function anchorOf(state: State): number {
  return state[At.Settled] !== 0 ? state[At.Settled] : state[At.Top];
}

export function isComplete(state: State): boolean {
  return state[At.Panel] === state[At.CoreEnd] && state[At.Mismatch] === 0;
}
