/** Hiding what a seat cannot see, and dealing it out again. */
import { addCard, bagSize, clearBag, hideUnknown, spill } from '../../core/bag.js';
import type { Random } from '../../core/random.js';
import { At, Seat, Slot, type State, seatAt, slot } from './layout.js';
import type { Rules } from './rules.js';

const unseen = new Int32Array(56);

/** The position of the Outer Core's first panel. An exhausted game has no Outer Core left. */
export function coreStart(state: State, panels: number): number {
  return Math.max(0, state[At.CoreEnd] - panels);
}

function concealSlots(state: State, from: number, to: number, into: State): void {
  for (let position = from; position < to; position++) {
    const word = state[slot(position)];
    if ((word & Slot.Public) !== 0) into[slot(position)] = word;
    else addCard(into, At.Unseen, word);
  }
}

export function conceal({ players, panels }: Rules, state: State, seat: number, into: State): void {
  into.set(state);
  // Slots that were dealt or drawn still hold their cards, so the whole ring is wiped first.
  into.fill(Slot.Hidden, 0, Slot.Count);
  concealSlots(state, coreStart(state, panels), state[At.CoreEnd], into);
  concealSlots(state, state[At.PileTop], state[At.PileEnd], into);
  for (let rival = 0; rival < players; rival++) {
    if (rival !== seat) hideUnknown(into, seatAt(rival), seatAt(rival) + Seat.Known, At.Unseen);
  }
}

/** Fills the hidden slots of a stretch from the end of `unseen`, and returns how many cards are left. */
function fillSlots(state: State, from: number, to: number, available: number): number {
  let left = available;
  for (let position = from; position < to; position++) {
    if (state[slot(position)] === Slot.Hidden) state[slot(position)] = unseen[--left];
  }
  return left;
}

export function sample(players: number, concealed: State, random: Random, into: State): void {
  into.set(concealed);
  let left = spill(concealed, At.Unseen, unseen);
  random.shuffle(unseen, left);
  clearBag(into, At.Unseen);
  left = fillSlots(into, into[At.Panel], into[At.CoreEnd], left);
  left = fillSlots(into, into[At.PileTop], into[At.PileEnd], left);
  for (let seat = 0; seat < players; seat++) {
    const hand = seatAt(seat);
    for (let held = bagSize(into, hand); held < into[hand + Seat.Size]; held++)
      addCard(into, hand, unseen[--left]);
  }
}
