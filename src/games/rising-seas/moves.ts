import * as bits from '../../core/bits.js';
import type { Card, MoveBuffer } from '../../core/game.js';
import { Hand } from '../../core/hand.js';
import { At, MoveCode, type State, shoreCell } from './layout.js';

const { lowestBit } = bits;

/** Multiplying by this repeats 16 bits in both halves of a word. */
const BOTH_HALVES = 0x10001;

/** Writes the eight swaps of two ranks into the four shore cells from `index` on. */
const offerFour = (state: State, first: number, second: number, pairs: Int32Array, index: number): void => {
  const near = state[At.Shore + (index >> 1)];
  const far = state[At.Shore + 1 + (index >> 1)];
  pairs[index] = first | near;
  pairs[index + 1] = second | near;
  pairs[index + 2] = first | far;
  pairs[index + 3] = second | far;
};

/** Starts the list with the moves of two ranks, and returns its end. What overruns the end is never read. */
const offerTwoRanks = (state: State, one: Card, other: Card, out: MoveBuffer): number => {
  const { pairs } = out;
  const first = Math.imul(one, BOTH_HALVES << MoveCode.RankShift);
  const second = Math.imul(other, BOTH_HALVES << MoveCode.RankShift);
  let end = state[At.ShoreSize] & 63;
  // Constant indices halve the cost of a write, and most shores have about twenty cells.
  offerFour(state, first, second, pairs, 0);
  offerFour(state, first, second, pairs, 4);
  offerFour(state, first, second, pairs, 8);
  offerFour(state, first, second, pairs, 12);
  offerFour(state, first, second, pairs, 16);
  for (let index = 20; index < end; index += 4) offerFour(state, first, second, pairs, index);
  // An odd shore ends in two half-filled pairs, which close up into one.
  if ((end & 1) !== 0) out[2 * end - 1] = out[2 * end];
  const both = (first & 0xffff) | (second << 16) | (MoveCode.Exchange * BOTH_HALVES);
  for (let offered = state[At.Communal + Hand.Held]; offered !== 0; offered &= offered - 1) {
    pairs[end] = both | Math.imul(lowestBit(offered), BOTH_HALVES);
    end = (end + 1) & 63;
  }
  return end << 1;
};

const offerRanks = (state: State, ranks: number, out: MoveBuffer, from: number): number => {
  let end = from;
  for (let rest = ranks; rest !== 0; rest &= rest - 1) {
    const played = lowestBit(rest) << MoveCode.RankShift;
    for (let index = 0; index < state[At.ShoreSize]; index++) out[end++] = played | shoreCell(state, index);
    for (let offered = state[At.Communal + Hand.Held]; offered !== 0; offered &= offered - 1) {
      out[end++] = MoveCode.Exchange | played | lowestBit(offered);
    }
  }
  return end;
};

export function legalMoves(state: State, out: MoveBuffer): number {
  const held = state[At.Hands + Hand.Held + ((state[At.Mover] & 1) << 4)];
  const higher = held & (held - 1);
  const rest = higher === 0 ? held : higher & (higher - 1);
  let count = higher === 0 ? 0 : offerTwoRanks(state, lowestBit(held), lowestBit(higher), out);
  if (rest !== 0) count = offerRanks(state, rest, out, count) | 0;
  out[count] = MoveCode.Pass;
  return (count + 1) | 0;
}
