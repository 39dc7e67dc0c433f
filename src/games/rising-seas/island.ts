/** The shape of the formation: what is face down, where the shore runs, and what is stranded. */
import { countBits, lowestBit } from '../../core/bits.js';
import { At, CellWord, hasCell, type State } from './layout.js';

/** A set of cells, as two words. */
export type Cells = Int32Array;

/** Steps east, south, west and north: each is a right turn from the one before. */
const STEPS = Int32Array.of(1, 8, -1, -8);

/** The cells of the upper word that have all four neighbours. */
export function inlandUpper(upper: number, lower: number): number {
  return upper & (upper << 1) & (upper >>> 1) & (upper << 8) & ((upper >>> 8) | (lower << 24));
}

export function inlandLower(upper: number, lower: number): number {
  return lower & (lower << 1) & (lower >>> 1) & ((lower << 8) | (upper >>> 24)) & (lower >>> 8);
}

/** The upper word of a set together with its neighbours. */
function spreadUpper(upper: number, lower: number): number {
  return upper | (upper << 1) | (upper >>> 1) | (upper << 8) | (upper >>> 8) | (lower << 24);
}

function spreadLower(upper: number, lower: number): number {
  return lower | (lower << 1) | (lower >>> 1) | (lower << 8) | (upper >>> 24) | (lower >>> 8);
}

function necksOf(row: number, north: number, south: number): number {
  const west = row << 1;
  const east = row >>> 1;
  return row & ((west & east & ~(north | south)) | (north & south & ~(west | east)));
}

/** Writes into `kept` what stays of a formation once its stranded cards have left. */
export function findMainland(upper: number, lower: number, kept: Cells): void {
  const necksUpper = necksOf(upper, upper << 8, (upper >>> 8) | (lower << 24));
  const necksLower = necksOf(lower, (lower << 8) | (upper >>> 24), lower >>> 8);
  const downUpper = inlandUpper(upper, lower);
  const downLower = inlandLower(upper, lower);
  let restUpper = upper & ~necksUpper;
  let restLower = lower & ~necksLower;
  let bestUpper = 0;
  let bestLower = 0;
  let bestWorth = 0;
  // Pieces come up in reading order, so the earliest wins a tie.
  while ((restUpper | restLower) !== 0) {
    let pieceUpper = restUpper & -restUpper;
    let pieceLower = restUpper === 0 ? restLower & -restLower : 0;
    for (;;) {
      const grownUpper = spreadUpper(pieceUpper, pieceLower) & restUpper;
      const grownLower = spreadLower(grownUpper, pieceLower) & restLower;
      if (grownUpper === pieceUpper && grownLower === pieceLower) break;
      pieceUpper = grownUpper;
      pieceLower = grownLower;
    }
    const faceDown = countBits(pieceUpper & downUpper) + countBits(pieceLower & downLower);
    const worth = faceDown * 64 + countBits(pieceUpper) + countBits(pieceLower);
    if (worth > bestWorth) {
      bestWorth = worth;
      bestUpper = pieceUpper;
      bestLower = pieceLower;
    }
    restUpper ^= pieceUpper;
    restLower ^= pieceLower;
  }
  kept[0] = bestUpper | (spreadUpper(bestUpper, bestLower) & necksUpper);
  kept[1] = bestLower | (spreadLower(bestUpper, bestLower) & necksLower);
}

/** Sets the formation, turns up what is exposed and, unless the island is flooded, traces the shore. */
export function setTable(state: State, upper: number, lower: number): void {
  state[At.Table] = upper;
  state[At.Table + 1] = lower;
  state[At.FaceDown] = inlandUpper(upper, lower);
  state[At.FaceDown + 1] = inlandLower(upper, lower);
  state[At.ShoreSize] = 0;
  if (!isFlooded(state)) traceShore(state, upper !== 0 ? lowestBit(upper) : 32 + lowestBit(lower));
}

export function isFlooded(state: State): boolean {
  return (state[At.FaceDown] | state[At.FaceDown + 1]) === 0;
}

/** Runs the finger clockwise, with the sea on its left, from the north side of the first cell. */
function traceShore(state: State, first: number): void {
  let cell = first;
  let heading = 0;
  let size = 0;
  let pair = 0;
  do {
    while (!hasCell(state, At.Table, cell + STEPS[heading])) heading = (heading + 1) & 3;
    let next = cell + STEPS[heading];
    const left = (heading + 3) & 3;
    if (hasCell(state, At.Table, next + STEPS[left])) {
      next += STEPS[left];
      heading = left;
    }
    pair = (size & 1) === 0 ? cell : pair | (cell << 16);
    state[At.Shore + (size++ >> 1)] = pair;
    state[cell] = (state[cell] & ~(CellWord.CellMask << CellWord.NextShift)) | (next << CellWord.NextShift);
    state[next] = (state[next] & 0xffff) | (cell << CellWord.PreviousShift);
    cell = next;
  } while (cell !== first);
  state[At.ShoreSize] = size;
}
