import { addCard, Bag, lowestRank, rankSet, removeCard, removeIfHeld } from '../../core/bag.js';
import { countBits, lowestBit } from '../../core/bits.js';
import { type Card, GAME_OVER, type Move } from '../../core/game.js';
import type { Random } from '../../core/random.js';
import { chainBound, findChain } from './chains.js';
import { type Cells, findMainland, isFlooded, setTable } from './island.js';
import { At, CellWord, Ending, hasCell, MoveCode, playedRank, rankAt, type State } from './layout.js';
import { linkSets, type Rules } from './rules.js';

const ENDINGS = [null, 'flooded', 'passed', 'idle'] as const;

const chain: Cells = new Int32Array(2);
const kept: Cells = new Int32Array(2);

/** The rules of Rising Seas, on the state that `layout.ts` describes. */
export class Engine {
  readonly rules: Rules;
  readonly links: Int32Array;
  /** The table's cells in reading order. */
  readonly #cells: Int32Array;
  /** A state with the shore traced and no cards dealt. */
  readonly #blank: State = new Int32Array(At.End);

  constructor(rules: Rules) {
    this.rules = rules;
    this.links = linkSets(rules);
    const last = rules.island + 1;
    const cells: number[] = [];
    const table: Cells = new Int32Array(2);
    for (let row = 0; row <= last; row++) {
      for (let column = 0; column <= last; column++) {
        if (row % last === 0 && column % last === 0) continue;
        const cell = 8 * row + column;
        cells.push(cell);
        table[cell >> 5] |= 1 << cell;
      }
    }
    this.#cells = Int32Array.from(cells);
    setTable(this.#blank, table[0], table[1]);
  }

  newState(): State {
    return new Int32Array(At.End);
  }

  copy(from: State, into: State): void {
    into.set(from);
  }

  deal(state: State, deck: ArrayLike<Card>): void {
    const { handSize, communal, openHands } = this.rules;
    const cells = this.#cells;
    state.set(this.#blank);
    let top = 0;
    for (; top < cells.length; top++) state[cells[top]] |= deck[top];
    for (let seat = 0; seat < 2; seat++) {
      for (let dealt = 0; dealt < handSize; dealt++, top++) {
        addCard(state, At.Hands + Bag.Words * seat, deck[top]);
        if (openHands) addCard(state, At.Known + Bag.Words * seat, deck[top]);
      }
    }
    for (let dealt = 0; dealt < communal; dealt++) addCard(state, At.Communal, deck[top++]);
    while (top < deck.length) addCard(state, At.LeftOver, deck[top++]);
  }

  toMove(state: State): number {
    return state[At.Mover];
  }

  legalMoves(state: State, out: Int32Array): number {
    const shoreSize = state[At.ShoreSize];
    const communal = rankSet(state, At.Communal);
    let count = 0;
    for (let held = rankSet(state, At.Hands + Bag.Words * state[At.Mover]); held !== 0; held &= held - 1) {
      const played = lowestRank(held) << MoveCode.RankShift;
      // Four at a time; what is written past the shore's end is overwritten or left unread.
      for (let index = 0; index < shoreSize; index += 4) {
        const to = (count + index) | 0;
        out[to] = played | state[At.Shore + index];
        out[(to + 1) | 0] = played | state[At.Shore + 1 + index];
        out[(to + 2) | 0] = played | state[At.Shore + 2 + index];
        out[(to + 3) | 0] = played | state[At.Shore + 3 + index];
      }
      count += shoreSize;
      for (let offered = communal; offered !== 0; offered &= offered - 1) {
        out[count++] = MoveCode.Exchange | played | lowestRank(offered);
      }
    }
    out[count] = MoveCode.Pass;
    return count + 1;
  }

  apply(state: State, move: Move): void {
    const seat = state[At.Mover];
    state[At.Mover] = seat ^ 1;
    state[At.Idle]++;
    if (move < MoveCode.Exchange) this.#swap(state, seat, playedRank(move), move & MoveCode.TargetMask);
    else if (move !== MoveCode.Pass) exchange(state, seat, playedRank(move), move & MoveCode.TargetMask);
    else if (++state[At.Passes] === 2) finish(state, Ending.Passed);
    if (state[At.Idle] === this.rules.idleLimit && state[At.Ending] === Ending.None) {
      finish(state, Ending.Idle);
    }
  }

  /** Moves form a grid of ranks held by targets, plus `pass`, so one can be drawn without listing them. */
  playOut(state: State, random: Random): void {
    while (state[At.Mover] !== GAME_OVER) {
      const held = rankSet(state, At.Hands + Bag.Words * state[At.Mover]);
      const communal = rankSet(state, At.Communal);
      const shoreSize = state[At.ShoreSize];
      const targets = shoreSize + countBits(communal);
      const plays = countBits(held) * targets;
      const drawn = random.below(plays + 1);
      let move: Move = MoveCode.Pass;
      if (drawn < plays) {
        const row = (drawn / targets) | 0;
        const target = drawn - row * targets;
        move = nthRank(held, row) << MoveCode.RankShift;
        if (target < shoreSize) move |= state[At.Shore + target];
        else move |= MoveCode.Exchange | nthRank(communal, target - shoreSize);
      }
      this.apply(state, move);
    }
  }

  score(state: State, seat: number): number {
    return state[At.Taken + seat] + (seat === 1 ? this.rules.komi : 0);
  }

  reward(state: State, seat: number): number {
    const lead = this.score(state, seat) - this.score(state, seat ^ 1);
    return lead > 0 ? 1 : lead < 0 ? 0 : 0.5;
  }

  ending(state: State): string | null {
    return ENDINGS[state[At.Ending]];
  }

  /** The cards that swapping `rank` into a shore cell would score, cascades aside. It reads no hidden card. */
  haul(state: State, cell: number, rank: number): number {
    const length = findChain(state, this.links, cell, rank, chain);
    if (length < this.rules.chainLength) return 0;
    if (!this.rules.strandedScore) return length;
    findMainland(state[At.Table] ^ chain[0], state[At.Table + 1] ^ chain[1], kept);
    return countBits(state[At.Table] ^ kept[0]) + countBits(state[At.Table + 1] ^ kept[1]);
  }

  #swap(state: State, seat: number, rank: number, cell: number): void {
    const word = state[cell];
    trade(state, seat, rank, word & CellWord.RankMask);
    state[cell] = (word & ~CellWord.RankMask) | rank;
    if (chainBound(state, this.links, cell, rank) >= this.rules.chainLength) this.#capture(state, seat, cell);
  }

  #capture(state: State, seat: number, cell: number): void {
    if (findChain(state, this.links, cell, rankAt(state, cell), chain) < this.rules.chainLength) return;
    state[At.Idle] = 0;
    do this.#takeChain(state, seat);
    while (this.rules.cascade && this.#findAllChains(state));
    if (isFlooded(state)) finish(state, Ending.Flooded);
  }

  /** Takes the cells of `chain`, then the cards that this strands. */
  #takeChain(state: State, seat: number): void {
    const upper = state[At.Table] ^ chain[0];
    const lower = state[At.Table + 1] ^ chain[1];
    const pile = At.Piles + Bag.Words * seat;
    findMainland(upper, lower, kept);
    state[At.Taken + seat] += collect(state, chain[0], chain[1], pile);
    if (this.rules.strandedScore)
      state[At.Taken + seat] += collect(state, upper ^ kept[0], lower ^ kept[1], pile);
    else collect(state, upper ^ kept[0], lower ^ kept[1], At.Sunk);
    setTable(state, kept[0], kept[1]);
  }

  /** Writes every long enough chain of the shore into `chain`, and returns whether there is one. */
  #findAllChains(state: State): boolean {
    chain[0] = chain[1] = 0;
    for (let index = 0; index < state[At.ShoreSize]; index++) {
      const cell = state[At.Shore + index];
      if (hasCell(chain, 0, cell)) continue;
      if (findChain(state, this.links, cell, rankAt(state, cell), kept) < this.rules.chainLength) continue;
      chain[0] |= kept[0];
      chain[1] |= kept[1];
    }
    return (chain[0] | chain[1]) !== 0;
  }
}

/** The rank at `index` in a rank set. The first step has no branch, since it is a coin toss. */
function nthRank(set: number, index: number): number {
  let rest = set & (set - ((index + 7) >> 3));
  for (let skip = index; skip > 1; skip--) rest &= rest - 1;
  return lowestRank(rest);
}

/** The seat plays `given` from its hand and, in full view, gets `taken`. */
function trade(state: State, seat: number, given: number, taken: number): void {
  const offset = Bag.Words * seat;
  removeCard(state, At.Hands + offset, given);
  addCard(state, At.Hands + offset, taken);
  removeIfHeld(state, At.Known + offset, given);
  addCard(state, At.Known + offset, taken);
  state[At.Passes] = 0;
}

function exchange(state: State, seat: number, given: number, taken: number): void {
  trade(state, seat, given, taken);
  removeCard(state, At.Communal, taken);
  addCard(state, At.Communal, given);
}

/** Moves the cards of a set of cells into a bag, and returns how many there were. */
function collect(state: State, upper: number, lower: number, bag: number): number {
  for (let rest = upper; rest !== 0; rest &= rest - 1) addCard(state, bag, rankAt(state, lowestBit(rest)));
  for (let rest = lower; rest !== 0; rest &= rest - 1)
    addCard(state, bag, rankAt(state, 32 + lowestBit(rest)));
  return countBits(upper) + countBits(lower);
}

function finish(state: State, ending: Ending): void {
  state[At.Ending] = ending;
  state[At.Mover] = GAME_OVER;
}
