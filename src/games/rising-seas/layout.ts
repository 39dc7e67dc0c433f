/**
 * Where things lie in a Rising Seas state, and how moves are packed.
 *
 * A cell is 8 × row + column. A set of cells is two words: rows 1–4, then rows 5–7. The eighth column
 * is always empty, so shifting a set sideways never spills into another row.
 *
 *       a  b  c  d  e  f  g
 *   1   .  1  2  3  4  5  .
 *   2   8  9 10 11 12 13 14
 *   …
 *   7   . 49 50 51 52 53  .
 */
export type State = Int32Array;

/** Offsets into a state. Its first 57 words are the cells. */
export const enum At {
  // Sets of cells, two words each. A card that leaves the table stays in its cell's word.
  Table = 57,
  FaceDown = 59,
  /** Where each seat's pile came from. Cells in neither pile nor on the table scored for nobody. */
  Piles = 61,
  /** The seat to move, or `GAME_OVER`. */
  Mover = 65,
  Ending,
  Idle,
  Passes,
  /** The number of cards in each seat's pile. */
  Taken,
  Hands = 71,
  /** Laid out as a third hand. */
  Communal = 103,
  ShoreSize = 119,
  /** The shore's cells, clockwise from the first in reading order, two to a word. */
  Shore = 120,
  /** The unseen cards of a concealed state. In a full state, those left over from the deal. */
  Unseen = 144,
  End = 197,
}

/** A cell's word holds its rank and, on the shore, the cells after and before it. */
export const enum CellWord {
  RankMask = 15,
  /** The rank of a face-down card in a concealed state. */
  Hidden = 14,
  NextShift = 8,
  PreviousShift = 16,
  CellMask = 63,
}

export const enum Ending {
  None,
  Flooded,
  Passed,
  Idle,
}

/** A swap is rank << 6 | cell. An exchange is Exchange | own rank << 6 | communal rank. */
export const enum MoveCode {
  RankShift = 6,
  TargetMask = 63,
  Exchange = 1024,
  Pass = 2048,
  Count = 2049,
}

export function rankAt(state: State, cell: number): number {
  return state[cell] & CellWord.RankMask;
}

export function shoreCell(state: State, index: number): number {
  return (state[At.Shore + (index >> 1)] >> (index << 4)) & CellWord.CellMask;
}

/** The rank that a swap or an exchange plays from the hand. */
export function playedRank(move: number): number {
  return (move >> MoveCode.RankShift) & 15;
}

/** Whether the cell set at offset `set` holds the cell. */
export function hasCell(words: Int32Array, set: number, cell: number): boolean {
  return ((words[set + (cell >> 5)] >>> cell) & 1) !== 0;
}
