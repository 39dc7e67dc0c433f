import type { Cells } from './island.js';
import { CellWord, type State } from './layout.js';

/** What `runTable` gives for a run that may go on past the two cards looked at. */
const OPEN_RUN = 64;

/** For three ranks in a row, a hex digit each: how far the first one's chain runs that way. */
export function runTable(links: Int32Array): Uint8Array {
  const linked = (one: number, other: number): boolean => ((links[one] >> other) & 1) !== 0;
  return new Uint8Array(0xd00).map((_, ranks) => {
    const near = (ranks >> 4) & 15;
    if (!linked(ranks >> 8, near)) return 0;
    return linked(near, ranks & 15) ? OPEN_RUN : 1;
  });
}

/**
 * The most cards that the chain through a shore cell could have, given the cell's word. It looks two
 * cells each way without a branch, which settles most swaps without a walk.
 */
export function chainBound(state: State, runs: Uint8Array, word: number): number {
  const after = state[(word >> CellWord.NextShift) & CellWord.CellMask];
  const before = state[word >>> CellWord.PreviousShift];
  const farAfter = state[(after >> CellWord.NextShift) & CellWord.CellMask];
  const farBefore = state[before >>> CellWord.PreviousShift];
  const rank = (word & 15) << 8;
  return (
    1 +
    runs[rank | ((after & 15) << 4) | (farAfter & 15)] +
    runs[rank | ((before & 15) << 4) | (farBefore & 15)]
  );
}

/** Writes into `chain` the chain through a shore cell if it held `rank`, and returns its length. */
export function findChain(state: State, links: Int32Array, cell: number, rank: number, chain: Cells): number {
  let length = 1;
  chain[0] = chain[1] = 0;
  chain[cell >> 5] = 1 << cell;
  for (let shift: number = CellWord.NextShift; shift <= CellWord.PreviousShift; shift += 8) {
    let wanted = links[rank];
    for (let word = state[cell]; ; length++) {
      const at = (word >> shift) & CellWord.CellMask;
      word = state[at];
      // The second test stops a chain that goes round the whole shore.
      if (((wanted >> (word & CellWord.RankMask)) & ~(chain[at >> 5] >> at) & 1) === 0) break;
      chain[at >> 5] |= 1 << at;
      wanted = links[word & CellWord.RankMask];
    }
  }
  return length;
}
