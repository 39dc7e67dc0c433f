/**
 * Where things lie in an Outer Spade state, and how moves are packed.
 *
 * The Outer Core and the pile are stretches of one ring of slots. Their bounds only count up, and
 * `slot` wraps them:
 *
 *   … │ flipped panels │ face-down panels │ … drawn … │ the pile, top first │ …
 *                      Panel              CoreEnd     PileTop               PileEnd
 */
import { Hand } from '../../core/hand.js';

export type State = Int32Array;

/** Offsets into a state. Its first 64 words are the ring. */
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
  /** The whole Inner Core and discarded Aliens: a four-bit count of each rank, in two words. */
  Gone,
  /** The cards that a concealed state hides. */
  Unseen = 81,
  Hands = 134,
}

/** A slot holds a rank, a flag, and for a flipped panel the rank that covers it. */
export const enum Slot {
  Count = 64,
  Last = 63,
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
  return position & Slot.Last;
}

export function handAt(seat: number): number {
  return At.Hands + Hand.Words * seat;
}

export function anchorOf(state: State): number {
  return state[At.Settled] !== 0 ? state[At.Settled] : state[At.Top];
}
