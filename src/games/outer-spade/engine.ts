import * as bits from '../../core/bits.js';
import { type Card, GAME_OVER, type Move, type MoveBuffer } from '../../core/game.js';
import * as hands from '../../core/hand.js';
import { Count, Hand } from '../../core/hand.js';
import type { Random } from '../../core/random.js';
import { At, anchorOf, Ending, handAt, Kind, Rank, Slot, type State } from './layout.js';
import { fitSets, type Rules } from './rules.js';

// V8 checks an imported function at every call, but not a local constant.
const { countBits, lowestBit } = bits;
const { addToHand, removeFromHand } = hands;

const ENDINGS = [null, 'out', 'exhausted', 'idle'] as const;

/** The moves of the player on turn, Aliens and gifts aside, are a set with these bits. */
const enum Option {
  /** Bits 1–12 place that rank. */
  End = 13,
  Draw = 14,
  Flip = 15,
  /** Bits 17–28 cover with a rank. */
  Cover = 16,
  Take = 29,
}

const MOVE_OF_OPTION = Int32Array.from({ length: 32 }, (_, bit) => {
  const named = {
    [Option.End]: Kind.End,
    [Option.Draw]: Kind.Draw,
    [Option.Flip]: Kind.Flip,
    [Option.Take]: Kind.Take,
  };
  return named[bit as keyof typeof named] ?? (bit < Option.Cover ? Kind.Place : Kind.Cover) | (bit & 15);
});

/** A slot's card goes into a hand, and stays known to all if it was. */
const receive = (state: State, hand: number, word: number): void => {
  addToHand(state, hand, word & Slot.RankMask, Count.Secret + (word & Slot.Public));
  state[hand + Hand.Size]++;
};

/** A card leaves a hand. An empty hand ends the game, whatever else the move goes on to do. */
const play = (state: State, hand: number, rank: Card): void => {
  removeFromHand(state, hand, rank);
  if (--state[hand + Hand.Size] === 0) state[At.Ending] = Ending.Out;
};

const retire = (state: State, rank: Card): void => {
  state[At.Gone + (rank >> 3)] += 1 << (rank << 2);
};

const sendAceUnder = (state: State): void => {
  state[state[At.PileEnd]++ & Slot.Last] = Rank.Ace | Slot.Public;
};

/** The rules of Outer Spade, on the state that `layout.ts` describes. */
export class Engine {
  readonly rules: Rules;
  /** For each rank, the set of those that fit it. */
  readonly fits: Int32Array;
  // Copies of the rules that every move reads: `rules` has a shape that V8 cannot rely on.
  readonly players: number = 0;
  private readonly panels: number = 0;
  private readonly maxPlace: number = 0;
  private readonly idleLimit: number = 0;
  /** 1 or 0, so that they can be computed with. */
  private readonly windows: number = 0;
  private readonly mustPlace: number = 0;
  /** The flips that any placing allows, or 0 where each card placed allows one. */
  private readonly freeFlips: number = 0;

  constructor(rules: Rules) {
    this.rules = rules;
    this.fits = fitSets(rules);
    this.players = rules.players | 0;
    this.panels = rules.panels | 0;
    this.maxPlace = rules.maxPlace | 0;
    this.idleLimit = (rules.idleRounds * rules.players) | 0;
    this.windows = rules.alienTiming === 'any-time' ? 1 : 0;
    this.mustPlace = rules.mustPlace ? 1 : 0;
    this.freeFlips = rules.flipLimit === 'panels' ? this.panels : 0;
  }

  newState(): State {
    return new Int32Array(handAt(this.players));
  }

  copy(from: State, into: State): void {
    into.set(from);
  }

  deal(state: State, deck: ArrayLike<Card>): void {
    const { handSize } = this.rules;
    state.fill(0);
    for (let position = 0; position < deck.length; position++) state[position] = deck[position];
    state[At.PileEnd] = deck.length;
    let top = 0;
    for (; state[top] === Rank.Ace; top++) sendAceUnder(state);
    state[At.Top] = state[top];
    retire(state, state[top++]);
    state[At.Panel] = top;
    top += this.panels;
    state[At.CoreEnd] = top;
    for (let hand: number = At.Hands; hand < state.length; hand += Hand.Words) {
      for (let dealt = 0; dealt < handSize; dealt++) receive(state, hand, state[top++]);
    }
    state[At.PileTop] = top;
    state[At.Mover] = this.windows;
  }

  toMove(state: State): number {
    return state[At.Mover];
  }

  /** Small enough to be inlined anywhere, and half of all calls end in its first lines. */
  legalMoves(state: State, out: MoveBuffer): number {
    const seat = state[At.Mover];
    const held = state[At.Hands + Hand.Held + (seat << 4)];
    if (((seat === state[At.OnTurn] ? 1 : held) & 1) !== 0) return this.offer(state, seat, held, out);
    out[0] = Kind.Wait;
    return 1;
  }

  apply(state: State, move: Move): void {
    if (move === Kind.Wait) state[At.Mover] = this.after(state[At.Mover]);
    else this.act(state, move);
  }

  /** Seats without an ace can only wait, so they are passed over; other moves are drawn from their set. */
  playOut(state: State, random: Random): void {
    const rivals = this.players - 1;
    for (let seat = state[At.Mover]; seat >= 0; ) {
      const held = state[At.Hands + Hand.Held + (seat << 4)];
      let move: Move;
      if (seat !== state[At.OnTurn]) {
        const drawn = (held & 1) === 0 ? rivals : random.below(rivals + 1);
        if (drawn === rivals) {
          seat = this.after(seat);
          continue;
        }
        move = Kind.Alien | rivalOf(seat, drawn);
      } else {
        let options = this.options(state, held);
        const plain = countBits(options);
        const drawn = random.below(plain + (options === 0 ? rivals : rivals * (held & 1)));
        if (drawn < plain) {
          // The first two steps have no branch.
          options &= options - (-drawn >>> 31);
          options &= options - ((1 - drawn) >>> 31);
          for (let skip = drawn; skip > 2; skip--) options &= options - 1;
          move = MOVE_OF_OPTION[lowestBit(options)];
        } else move = (plain === 0 ? Kind.Give : Kind.Alien) | rivalOf(seat, drawn - plain);
      }
      state[At.Mover] = seat;
      this.act(state, move);
      seat = state[At.Mover];
    }
  }

  score(state: State, seat: number): number {
    return state[At.Hands + Hand.Size + (seat << 4)];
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

  private after(seat: number): number {
    return (seat + 1) & ((seat + 1 - this.players) >> 31);
  }

  /** The options of the player on turn, who holds the given ranks. None when the Outer Core is complete. */
  private options(state: State, held: number): number {
    if (state[At.Mismatch] !== 0)
      return (1 << Option.Take) | ((held & this.fits[anchorOf(state)]) << Option.Cover);
    if (state[At.Panel] === state[At.CoreEnd]) return 0;
    // Each condition is the sign of a difference: a branch on it would be a coin toss.
    const placed = state[At.Placed];
    const flipped = state[At.Flipped];
    const places = held & this.fits[state[At.Top]] & (((flipped - 1) & (placed - this.maxPlace)) >> 31);
    const end = (-(places & -this.mustPlace) >>> 31) ^ 1;
    const draw = (((state[At.Drawn] | placed) - 1) & (state[At.PileTop] - state[At.PileEnd])) >>> 31;
    const flip = (this.freeFlips === 0 ? flipped - placed : (0 - placed) & (flipped - this.freeFlips)) >>> 31;
    return places | (end << Option.End) | (draw << Option.Draw) | (flip << Option.Flip);
  }

  private offer(state: State, seat: number, held: number, out: MoveBuffer): number {
    let count = 1;
    if (seat !== state[At.OnTurn]) out[0] = Kind.Wait;
    else {
      const options = this.options(state, held);
      if (options === 0) return this.offerRivals(seat, Kind.Give, out, 0);
      // Two moves are written whether or not there is a second, and a third is rare.
      let rest = options & (options - 1);
      out[0] = MOVE_OF_OPTION[lowestBit(options)];
      out[1] = MOVE_OF_OPTION[lowestBit(rest) & 31];
      count += -rest >>> 31;
      for (rest &= rest - 1; rest !== 0; rest &= rest - 1) out[count++] = MOVE_OF_OPTION[lowestBit(rest)];
    }
    return (held & 1) !== 0 ? this.offerRivals(seat, Kind.Alien, out, count) : count;
  }

  private offerRivals(seat: number, kind: Kind, out: MoveBuffer, from: number): number {
    const rivals = this.players - 1;
    for (let index = 0; index < rivals; index++) out[from + index] = kind | rivalOf(seat, index);
    return from + rivals;
  }

  /** Any move but `wait`. */
  private act(state: State, move: Move): void {
    const hand = At.Hands + (state[At.Mover] << 4);
    let window = this.windows;
    if (move === Kind.End) this.endTurn(state);
    else {
      state[At.Busy] = 1;
      if (move === Kind.Draw) {
        receive(state, hand, state[state[At.PileTop]++ & Slot.Last]);
        state[At.Drawn] = 1;
      } else if (move < Kind.Flip) {
        const rank = move & Kind.ArgumentMask;
        play(state, hand, rank);
        retire(state, rank);
        state[At.Top] = rank;
        state[At.Placed]++;
      } else if (this.actOnOuterCore(state, hand, move)) window = 0;
    }
    if (state[At.Ending] !== Ending.None) state[At.Mover] = GAME_OVER;
    else state[At.Mover] = window === 0 ? state[At.OnTurn] : this.after(state[At.OnTurn]);
  }

  /** Returns whether the move completes the Outer Core. */
  private actOnOuterCore(state: State, hand: number, move: Move): boolean {
    const argument = move & Kind.ArgumentMask;
    switch (move & Kind.Mask) {
      case Kind.Flip:
        this.flip(state, hand);
        break;
      case Kind.Cover:
        play(state, hand, argument);
        state[(state[At.Panel] - 1) & Slot.Last] |= argument << Slot.CoverShift;
        state[At.Settled] = argument;
        state[At.Mismatch] = 0;
        break;
      case Kind.Take:
        this.handOverCore(state, hand);
        this.endTurn(state);
        break;
      case Kind.Alien:
        play(state, hand, Rank.Ace);
        if (this.rules.playedAlien === 'bottom') sendAceUnder(state);
        else retire(state, Rank.Ace);
        this.handOverCore(state, handAt(argument));
        break;
      default:
        this.handOverCore(state, handAt(argument));
    }
    return state[At.Panel] === state[At.CoreEnd] && state[At.Mismatch] === 0;
  }

  private flip(state: State, hand: number): void {
    const panel = state[At.Panel]++ & Slot.Last;
    const rank = state[panel] & Slot.RankMask;
    state[At.Flipped]++;
    if (rank === Rank.Ace) {
      state[panel] = Rank.None;
      sendAceUnder(state);
      this.handOverCore(state, hand);
      this.endTurn(state);
      return;
    }
    state[panel] |= Slot.Public;
    if (((this.fits[anchorOf(state)] >> rank) & 1) !== 0) state[At.Settled] = rank;
    else state[At.Mismatch] = 1;
  }

  /** The seat takes the Outer Core, and a new one is dealt if the pile allows. */
  private handOverCore(state: State, hand: number): void {
    const { panels } = this;
    const end = state[At.CoreEnd];
    for (let position = end - panels; position < end; position++) {
      const word = state[position & Slot.Last];
      if (word !== Rank.None) receive(state, hand, word);
      if (word >> Slot.CoverShift !== 0) receive(state, hand, (word >> Slot.CoverShift) | Slot.Public);
    }
    state[At.Settled] = state[At.Mismatch] = 0;
    if (state[At.PileEnd] - state[At.PileTop] < panels) {
      if (state[At.Ending] === Ending.None) state[At.Ending] = Ending.Exhausted;
      state[At.Panel] = state[At.CoreEnd] = 0;
      return;
    }
    state[At.Panel] = state[At.PileTop];
    state[At.CoreEnd] = state[At.PileTop] += panels;
  }

  private endTurn(state: State): void {
    const idleTurns = (state[At.IdleTurns] + 1) & (state[At.Busy] - 1);
    state[At.IdleTurns] = idleTurns;
    if (idleTurns === this.idleLimit) state[At.Ending] = Ending.Idle;
    state[At.OnTurn] = this.after(state[At.OnTurn]);
    state[At.Drawn] = state[At.Placed] = state[At.Flipped] = state[At.Busy] = 0;
  }
}

/** The seat at `index` among those other than `seat`. */
const rivalOf = (seat: number, index: number): number => index + ((seat - index - 1) >>> 31);
