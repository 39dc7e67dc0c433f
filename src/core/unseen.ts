/**
 * The cards that a concealed state hides, kept at its end: their number, then their ranks in order.
 * Sorting them is what makes two games that a seat cannot tell apart give equal states.
 */
import { RANK_NAMES, type RankName } from './cards.js';
import type { Card } from './game.js';
import { Count, Hand } from './hand.js';
import type { Random } from './random.js';

export const enum Unseen {
  /** The number, and room for a whole deck. */
  Words = 53,
}

/** Cards hidden so far, by rank. `storeUnseen` empties it. */
const hidden = new Int32Array(13);

export function hideCard(rank: Card): void {
  hidden[rank]++;
}

/** Leaves a hand with only the cards that all know of. Its size stays. */
export function hideHand(state: Int32Array, hand: number): void {
  let held = 0;
  for (let rank = 0; rank < 13; rank++) {
    const known = state[hand + rank] >> Count.KnownShift;
    hidden[rank] += (state[hand + rank] & Count.Mask) - known;
    state[hand + rank] = known * Count.Known;
    held |= (-known >>> 31) << rank;
  }
  state[hand + Hand.Held] = held;
}

export function storeUnseen(state: Int32Array, unseen: number): void {
  let end = unseen + 1;
  for (let rank = 0; rank < 13; rank++) {
    for (let left = hidden[rank]; left > 0; left--) state[end++] = rank;
    hidden[rank] = 0;
  }
  state[unseen] = end - unseen - 1;
  while (end < unseen + Unseen.Words) state[end++] = 0;
}

export function shuffleUnseen(state: Int32Array, unseen: number, random: Random): void {
  random.shuffle(state, unseen + 1, unseen + 1 + state[unseen]);
}

/** How many cards a concealed hand lacks. */
export function missingFrom(state: Int32Array, hand: number): number {
  let missing = state[hand + Hand.Size];
  for (let held = state[hand + Hand.Held]; held !== 0; held &= held - 1) {
    missing -= state[hand + 31 - Math.clz32(held & -held)] & Count.Mask;
  }
  return missing;
}

export function unseenNames(state: Int32Array, unseen: number): RankName[] {
  return Array.from(state.subarray(unseen + 1, unseen + 1 + state[unseen]), (rank) => RANK_NAMES[rank]);
}
