/** Hiding what a seat cannot see, and dealing it out again. */
import { addCard, Bag, bagSize, clearBag, hideUnknown, spill } from '../../core/bag.js';
import { lowestBit } from '../../core/bits.js';
import type { Random } from '../../core/random.js';
import { At, CellWord, rankAt, type State } from './layout.js';

const unseen = new Int32Array(56);

export function conceal(state: State, seat: number, into: State): void {
  into.set(state);
  const rival = Bag.Words * (seat ^ 1);
  into[At.Unseen] = state[At.LeftOver];
  into[At.Unseen + 1] = state[At.LeftOver + 1];
  clearBag(into, At.LeftOver);
  hideUnknown(into, At.Hands + rival, At.Known + rival, At.Unseen);
  for (let word = 0; word < 2; word++) {
    for (let rest = state[At.FaceDown + word]; rest !== 0; rest &= rest - 1) {
      const cell = 32 * word + lowestBit(rest);
      addCard(into, At.Unseen, rankAt(state, cell));
      into[cell] = CellWord.Hidden;
    }
  }
}

export function sample(concealed: State, handSize: number, random: Random, into: State): void {
  into.set(concealed);
  let left = spill(concealed, At.Unseen, unseen);
  random.shuffle(unseen, left);
  clearBag(into, At.Unseen);
  for (let word = 0; word < 2; word++) {
    for (let rest = concealed[At.FaceDown + word]; rest !== 0; rest &= rest - 1) {
      into[32 * word + lowestBit(rest)] = unseen[--left];
    }
  }
  for (let hand: number = At.Hands; hand < At.Known; hand += Bag.Words) {
    for (let held = bagSize(concealed, hand); held < handSize; held++) addCard(into, hand, unseen[--left]);
  }
  while (left > 0) addCard(into, At.LeftOver, unseen[--left]);
}
