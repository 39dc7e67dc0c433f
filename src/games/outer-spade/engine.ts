import { addCard, holds, removeCard, removeIfHeld } from '../../core/bag.js';
import { type Card, GAME_OVER, type Move } from '../../core/game.js';
import type { Random } from '../../core/random.js';
import {
  At,
  anchorOf,
  Ending,
  isComplete,
  Kind,
  Rank,
  Seat,
  Slot,
  type State,
  seatAt,
  slot,
} from './layout.js';
import type { Rules } from './rules.js';

const ENDINGS = [null, 'out', 'exhausted', 'idle'] as const;

const moves = new Int32Array(16);

/** The rules of Outer Spade, on the state that `layout.ts` describes. */
export class Engine {
  readonly rules: Rules;
  readonly players: number;
  /** For each rank, the rank that fits above it and the one that fits below, or `Rank.None`. */
  readonly above: Int32Array;
  readonly below: Int32Array;
  readonly #windows: boolean;
  readonly #flipsFollowPlacing: boolean;
  readonly #aliensReturn: boolean;
  readonly #idleLimit: number;
  readonly #nextSeat: Int32Array;

  constructor(rules: Rules) {
    this.rules = rules;
    this.players = rules.players;
    const ranks = { length: 13 };
    this.above = Int32Array.from(ranks, (_, rank) => (rank < 12 ? rank + 1 : rules.wrap ? 1 : Rank.None));
    this.below = Int32Array.from(ranks, (_, rank) => (rank > 1 ? rank - 1 : rules.wrap ? 12 : Rank.None));
    this.#windows = rules.alienTiming === 'any-time';
    this.#flipsFollowPlacing = rules.flipLimit === 'placed';
    this.#aliensReturn = rules.playedAlien === 'bottom';
    this.#idleLimit = rules.idleRounds * rules.players;
    this.#nextSeat = Int32Array.from({ length: rules.players }, (_, seat) => (seat + 1) % rules.players);
  }

  newState(): State {
    return new Int32Array(seatAt(this.players));
  }

  copy(from: State, into: State): void {
    into.set(from);
  }

  deal(state: State, deck: ArrayLike<Card>): void {
    const { handSize, panels } = this.rules;
    state.fill(0);
    for (let position = 0; position < deck.length; position++) state[position] = deck[position];
    state[At.PileEnd] = deck.length;
    let top = 0;
    for (; state[top] === Rank.Ace; top++) sendAceUnder(state);
    state[At.Top] = state[top];
    addCard(state, At.Gone, state[top++]);
    state[At.Panel] = top;
    top += panels;
    state[At.CoreEnd] = top;
    for (let seat = 0; seat < this.players; seat++) {
      for (let dealt = 0; dealt < handSize; dealt++) receive(state, seatAt(seat), state[top++]);
    }
    state[At.PileTop] = top;
    state[At.Mover] = this.#windows ? 1 : 0;
  }

  toMove(state: State): number {
    return state[At.Mover];
  }

  legalMoves(state: State, out: Int32Array): number {
    const seat = state[At.Mover];
    const hand = seatAt(seat);
    let count = 1;
    if (seat !== state[At.OnTurn]) out[0] = Kind.Wait;
    else if (state[At.Mismatch] !== 0) {
      out[0] = Kind.Take;
      count = this.#offerFitting(state, hand, Kind.Cover, anchorOf(state), out, 1);
    } else if (state[At.Panel] === state[At.CoreEnd]) return this.#offerRivals(seat, Kind.Give, out, 0);
    else count = this.#offerTurn(state, hand, out);
    return holds(state, hand, Rank.Ace) !== 0 ? this.#offerRivals(seat, Kind.Alien, out, count) : count;
  }

  apply(state: State, move: Move): void {
    if (move === Kind.Wait) state[At.Mover] = this.#nextSeat[state[At.Mover]];
    else this.#act(state, move);
  }

  /** A seat without an ace can only wait in a window, so it is passed over without a draw. */
  playOut(state: State, random: Random): void {
    const nextSeat = this.#nextSeat;
    for (let seat = state[At.Mover]; seat !== GAME_OVER; seat = state[At.Mover]) {
      const onTurn = state[At.OnTurn];
      while (seat !== onTurn && holds(state, seatAt(seat), Rank.Ace) === 0) seat = nextSeat[seat];
      state[At.Mover] = seat;
      this.apply(state, moves[random.below(this.legalMoves(state, moves))]);
    }
  }

  score(state: State, seat: number): number {
    return state[seatAt(seat) + Seat.Size];
  }

  reward(state: State, seat: number): number {
    const own = this.score(state, seat);
    let sharers = 0;
    for (let other = 0; other < this.players; other++) {
      const cards = this.score(state, other);
      if (cards < own) return 0;
      if (cards === own) sharers++;
    }
    return 1 / sharers;
  }

  ending(state: State): string | null {
    return ENDINGS[state[At.Ending]];
  }

  fits(rank: number, target: number): boolean {
    return (
      rank === this.above[target] || rank === this.below[target] || (rank === target && this.rules.allowEqual)
    );
  }

  // The offers write each move and then count it only if it is legal: a branch would be a coin toss.

  #offerTurn(state: State, hand: number, out: Int32Array): number {
    const placed = state[At.Placed];
    const flipped = state[At.Flipped];
    const mayPlace = flipped === 0 && placed < this.rules.maxPlace;
    let count = mayPlace ? this.#offerFitting(state, hand, Kind.Place, state[At.Top], out, 0) : 0;
    if (!this.rules.mustPlace || count === 0) out[count++] = Kind.End;
    out[count] = Kind.Draw;
    count += isLess(state[At.Drawn] | placed, 1) & isLess(state[At.PileTop], state[At.PileEnd]);
    out[count] = Kind.Flip;
    if (this.#flipsFollowPlacing) return count + isLess(flipped, placed);
    return count + (isLess(0, placed) & isLess(flipped, this.rules.panels));
  }

  #offerFitting(
    state: State,
    hand: number,
    kind: Kind,
    target: number,
    out: Int32Array,
    from: number,
  ): number {
    const above = this.above[target];
    const below = this.below[target];
    let count = from;
    out[count] = kind | above;
    count += holds(state, hand, above);
    out[count] = kind | below;
    count += holds(state, hand, below);
    if (!this.rules.allowEqual) return count;
    out[count] = kind | target;
    return count + holds(state, hand, target);
  }

  #offerRivals(seat: number, kind: Kind, out: Int32Array, from: number): number {
    let count = from;
    for (let rival = 0; rival < this.players - 1; rival++)
      out[count++] = kind | (rival + isLess(seat, rival + 1));
    return count;
  }

  #act(state: State, move: Move): void {
    const hand = seatAt(state[At.Mover]);
    if (move === Kind.End) this.#endTurn(state);
    else {
      state[At.Busy] = 1;
      if (move === Kind.Draw) {
        receive(state, hand, state[slot(state[At.PileTop]++)]);
        state[At.Drawn] = 1;
      } else if (move < Kind.Flip) {
        const rank = move & Kind.ArgumentMask;
        play(state, hand, rank);
        addCard(state, At.Gone, rank);
        state[At.Top] = rank;
        state[At.Placed]++;
      } else this.#actOnOuterCore(state, hand, move);
      if (state[hand + Seat.Size] === 0) state[At.Ending] = Ending.Out;
    }
    const onTurn = state[At.OnTurn];
    if (state[At.Ending] !== Ending.None) state[At.Mover] = GAME_OVER;
    else state[At.Mover] = this.#windows && !isComplete(state) ? this.#nextSeat[onTurn] : onTurn;
  }

  #actOnOuterCore(state: State, hand: number, move: Move): void {
    const argument = move & Kind.ArgumentMask;
    switch (move & Kind.Mask) {
      case Kind.Flip:
        this.#flip(state, hand);
        break;
      case Kind.Cover:
        play(state, hand, argument);
        state[slot(state[At.Panel] - 1)] |= argument << Slot.CoverShift;
        state[At.Settled] = argument;
        state[At.Mismatch] = 0;
        break;
      case Kind.Take:
        this.#handOverCore(state, hand);
        this.#endTurn(state);
        break;
      case Kind.Alien:
        play(state, hand, Rank.Ace);
        if (this.#aliensReturn) sendAceUnder(state);
        else addCard(state, At.Gone, Rank.Ace);
        this.#handOverCore(state, seatAt(argument));
        break;
      default:
        this.#handOverCore(state, seatAt(argument));
    }
  }

  #flip(state: State, hand: number): void {
    const panel = slot(state[At.Panel]++);
    const rank = state[panel] & Slot.RankMask;
    state[At.Flipped]++;
    if (rank === Rank.Ace) {
      state[panel] = Rank.None;
      sendAceUnder(state);
      this.#handOverCore(state, hand);
      this.#endTurn(state);
      return;
    }
    state[panel] |= Slot.Public;
    if (this.fits(rank, anchorOf(state))) state[At.Settled] = rank;
    else state[At.Mismatch] = 1;
  }

  /** The seat takes the Outer Core, and a new one is dealt if the pile allows. */
  #handOverCore(state: State, hand: number): void {
    const { panels } = this.rules;
    const end = state[At.CoreEnd];
    for (let position = end - panels; position < end; position++) {
      const word = state[slot(position)];
      if (word !== Rank.None) receive(state, hand, word);
      if (word >> Slot.CoverShift !== 0) receive(state, hand, (word >> Slot.CoverShift) | Slot.Public);
    }
    state[At.Settled] = state[At.Mismatch] = 0;
    if (state[At.PileEnd] - state[At.PileTop] < panels) {
      state[At.Ending] = Ending.Exhausted;
      state[At.Panel] = state[At.CoreEnd] = 0;
      return;
    }
    state[At.Panel] = state[At.PileTop];
    state[At.CoreEnd] = state[At.PileTop] += panels;
  }

  #endTurn(state: State): void {
    const idleTurns = (state[At.IdleTurns] + 1) & (state[At.Busy] - 1);
    state[At.IdleTurns] = idleTurns;
    if (idleTurns === this.#idleLimit) state[At.Ending] = Ending.Idle;
    state[At.OnTurn] = this.#nextSeat[state[At.OnTurn]];
    state[At.Drawn] = state[At.Placed] = state[At.Flipped] = state[At.Busy] = 0;
  }
}

/** 1 if `one` is less than `other`, else 0. */
function isLess(one: number, other: number): number {
  return (one - other) >>> 31;
}

/** A slot's card goes into a hand, and stays known to all if it was. */
function receive(state: State, hand: number, word: number): void {
  addCard(state, hand, word & Slot.RankMask);
  if ((word & Slot.Public) !== 0) addCard(state, hand + Seat.Known, word & Slot.RankMask);
  state[hand + Seat.Size]++;
}

function play(state: State, hand: number, rank: number): void {
  removeCard(state, hand, rank);
  removeIfHeld(state, hand + Seat.Known, rank);
  state[hand + Seat.Size]--;
}

function sendAceUnder(state: State): void {
  state[slot(state[At.PileEnd]++)] = Rank.Ace | Slot.Public;
}
