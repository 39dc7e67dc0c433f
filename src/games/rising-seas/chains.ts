import { countBits } from '../../core/bits.js';
import type { Cells } from './island.js';
import { CellWord, hasCell, rankAt, type State } from './layout.js';

/** 1 if the ranks of two cell words (or plain ranks) link, else 0. */
export function linked(links: Int32Array, one: number, other: number): number {
  return (links[one & CellWord.RankMask] >> ((other & CellWord.RankMask) << 1)) & 1;
}

export function nextCell(word: number): number {
  return (word >> CellWord.NextShift) & CellWord.CellMask;
}

export function previousCell(word: number): number {
  return word >> CellWord.PreviousShift;
}

/**
 * The most cards that the chain through a shore cell could have if it held `rank`. It looks two cells
 * each way without a branch, which settles most swaps without a walk.
 */
export function chainBound(state: State, links: Int32Array, cell: number, rank: number): number {
  const after = state[nextCell(state[cell])];
  const before = state[previousCell(state[cell])];
  const linksAfter = linked(links, rank, after);
  const linksBefore = linked(links, rank, before);
  const runsOnAfter = linksAfter & linked(links, after, state[nextCell(after)]);
  const runsOnBefore = linksBefore & linked(links, before, state[previousCell(before)]);
  return 1 + linksAfter + linksBefore + ((runsOnAfter | runsOnBefore) << 6);
}

/** Writes into `chain` the chain through a shore cell if it held `rank`, and returns its length. */
export function findChain(state: State, links: Int32Array, cell: number, rank: number, chain: Cells): number {
  chain[0] = chain[1] = 0;
  chain[cell >> 5] = 1 << cell;
  for (let shift: number = CellWord.NextShift; shift <= CellWord.PreviousShift; shift += 8) {
    let last = rank;
    let at = (state[cell] >> shift) & CellWord.CellMask;
    while (linked(links, last, state[at]) !== 0 && !hasCell(chain, 0, at)) {
      chain[at >> 5] |= 1 << at;
      last = rankAt(state, at);
      at = (state[at] >> shift) & CellWord.CellMask;
    }
  }
  return countBits(chain[0]) + countBits(chain[1]);
}
