/** Cards moving between the ring, the hands and the Inner Core. */
import type { Card } from '../../core/game.js';
import * as hands from '../../core/hand.js';
import { Count, Hand } from '../../core/hand.js';
import { At, Ending, Rank, Slot, type State } from './layout.js';

const { addToHand, removeFromHand } = hands;

/** A slot's card goes into a hand, and stays known to all if it was. */
export const receive = (state: State, hand: number, word: number): void => {
  addToHand(state, hand, word & Slot.RankMask, Count.Secret + (word & Slot.Public));
  state[hand + Hand.Size]++;
};

/** A card leaves a hand. An empty hand ends the game, whatever else the move goes on to do. */
export const play = (state: State, hand: number, rank: Card): void => {
  removeFromHand(state, hand, rank);
  if (--state[hand + Hand.Size] === 0) state[At.Ending] = Ending.Out;
};

export const retire = (state: State, rank: Card): void => {
  state[At.Gone + (rank >> 3)] += 1 << (rank << 2);
};

export const sendAceUnder = (state: State): void => {
  state[state[At.PileEnd]++ & Slot.Last] = Rank.Ace | Slot.Public;
};

/** The cards of a stretch of slots, covers included, go into a hand. */
export const collect = (state: State, hand: number, from: number, to: number): void => {
  let held = 0;
  let cards = 0;
  for (let position = from; position < to; position++) {
    const word = state[position & Slot.Last];
    if (word === Rank.None) continue;
    state[(hand & 255) + (word & Slot.RankMask)] += Count.Secret + (word & Slot.Public);
    held |= 1 << (word & Slot.RankMask);
    cards++;
    if (word >> Slot.CoverShift !== 0) receive(state, hand, (word >> Slot.CoverShift) | Slot.Public);
  }
  state[hand + Hand.Held] |= held;
  state[hand + Hand.Size] += cards;
};
