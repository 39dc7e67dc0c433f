/**
 * Which ranks would capture on a shore. A *window* is `chainLength` cards in a row, packed a hex digit
 * each with the first lowest; a rank captures exactly when some window becomes one chain with that rank in place of a card.
 */
import { At, CellWord, type State, shoreCell } from './layout.js';

const ALL_RANKS = 0x1fff;
/** Marks a memo entry as filled, since an empty set of ranks is an answer too. */
const FILLED = 0x8000;
/** Longer windows would need too large a memo. */
const LONGEST_MEMOISED = 5;

/** By place on the shore: its rank, the window that starts there, and the ranks that complete that window. */
export const ranks: Int32Array = new Int32Array(64);
export const windows: Int32Array = new Int32Array(64);
export const completers: Int32Array = new Int32Array(64);

export class Threats {
  private readonly memo: Uint16Array;

  constructor(
    private readonly links: Int32Array,
    readonly length: number,
  ) {
    this.memo = new Uint16Array(length <= LONGEST_MEMOISED ? 16 ** length : 0);
  }

  /** The set of ranks that complete a window. */
  of(window: number): number {
    const known = window < this.memo.length ? this.memo[window] : 0;
    return (known === 0 ? this.work(window) : known) & ALL_RANKS;
  }

  /** Fills `ranks`, `windows` and `completers` for a state, and returns the set of all ranks that capture. */
  scan(state: State): number {
    const size = state[At.ShoreSize];
    const { length } = this;
    for (let place = 0; place < size; place++)
      ranks[place] = state[shoreCell(state, place)] & CellWord.RankMask;
    if (size < length) return 0;
    const mask = (1 << (4 * length)) - 1;
    let window = 0;
    for (let place = length - 2; place >= 0; place--) window = (window << 4) | ranks[place];
    let all = 0;
    for (let place = size - 1; place >= 0; place--) {
      window = ((window << 4) | ranks[place]) & mask;
      windows[place] = window;
      completers[place] = this.of(window);
      all |= completers[place];
    }
    return all;
  }

  private work(window: number): number {
    const { links, length } = this;
    const rankAt = (place: number): number => (window >> (4 * place)) & 15;
    let found = FILLED;
    for (let hole = 0; hole < length; hole++) {
      let fitting = ALL_RANKS;
      for (let place = 0; place + 1 < length; place++) {
        if (place === hole) fitting &= links[rankAt(place + 1)];
        else if (place + 1 === hole) fitting &= links[rankAt(place)];
        else if (((links[rankAt(place)] >> rankAt(place + 1)) & 1) === 0) fitting = 0;
      }
      found |= fitting;
    }
    if (window < this.memo.length) this.memo[window] = found;
    return found;
  }
}
