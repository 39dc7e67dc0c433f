import * as bits from '../../core/bits.js';
import type { Card, MoveBuffer } from '../../core/game.js';
import { Hand } from '../../core/hand.js';
import { At, MoveCode, type State, shoreCell } from './layout.js';

const { lowestBit } = bits;

/** Multiplying by this repeats 16 bits in both halves of a word. */
const BOTH_HALVES = 0x10001;

/** Lists the moves of two ranks, eight to a round, from the even position `from`. Returns the list's end. */
const offerTwoRanks = (state: State, one: Card, other: Card, out: MoveBuffer, from: number): number => {
  const { pairs } = out;
  const first = Math.imul(one, BOTH_HALVES << MoveCode.RankShift);
  const second = Math.imul(other, BOTH_HALVES << MoveCode.RankShift);
  const shoreSize = state[At.ShoreSize];
  // The masks change nothing, but tell V8 that the indices cannot overflow.
  for (let index = 0; index < shoreSize; index = (index + 4) | 0) {
    const near = state[At.Shore + ((index & 63) >> 1)];
    const far = state[At.Shore + 1 + ((index & 63) >> 1)];
    const to = ((from >> 1) + index) & 255;
    pairs[to] = first + near;
    pairs[to + 1] = second + near;
    pairs[to + 2] = first + far;
    pairs[to + 3] = second + far;
  }
  let end = ((from >> 1) + shoreSize) & 255;
  // An odd shore ends in two half-filled pairs, which close up into one.
  out[2 * end - 1] = out[2 * end - 1 + (shoreSize & 1)];
  const both = (first & 0xffff) | (second << 16) | (MoveCode.Exchange * BOTH_HALVES);
  for (let offered = state[At.Communal + Hand.Held]; offered !== 0; offered &= offered - 1) {
    pairs[end++] = both | Math.imul(lowestBit(offered), BOTH_HALVES);
  }
  return end << 1;
};

const offerRank = (state: State, rank: Card, out: MoveBuffer, from: number): number => {
  const played = rank << MoveCode.RankShift;
  let end = from;
  for (let index = 0; index < state[At.ShoreSize]; index++) out[end++] = played | shoreCell(state, index);
  for (let offered = state[At.Communal + Hand.Held]; offered !== 0; offered &= offered - 1) {
    out[end++] = MoveCode.Exchange | played | lowestBit(offered);
  }
  return end;
};

export function legalMoves(state: State, out: MoveBuffer): number {
  let held = state[At.Hands + Hand.Held + (state[At.Mover] << 4)];
  let count = 0;
  while ((held & (held - 1)) !== 0) {
    const highest = 31 - Math.clz32(held);
    count = offerTwoRanks(state, lowestBit(held), highest, out, count);
    held = (held & (held - 1)) ^ (1 << highest);
  }
  if (held !== 0) count = offerRank(state, lowestBit(held), out, count);
  out[count] = MoveCode.Pass;
  return count + 1;
}
