/**
 * A bag is a multiset of ranks in two words of a state: a four-bit count for each rank, even ranks in
 * the first word and odd ranks in the second. Interleaving them lets the ranks held fold into one
 * *rank set*, a word in which bit 2 × rank stands for the rank.
 */
import { lowestBit } from './bits.js';
import { RANK_NAMES, type RankName } from './cards.js';
import type { Card } from './game.js';

export const enum Bag {
  Words = 2,
}

const LOW_BIT_OF_EACH_COUNT = 0x1111111;

export function addCard(state: Int32Array, bag: number, rank: Card): void {
  state[bag + (rank & 1)] += 1 << ((rank & 14) << 1);
}

export function removeCard(state: Int32Array, bag: number, rank: Card): void {
  state[bag + (rank & 1)] -= 1 << ((rank & 14) << 1);
}

export function countOf(state: Int32Array, bag: number, rank: Card): number {
  return (state[bag + (rank & 1)] >> ((rank & 14) << 1)) & 7;
}

/** 1 if the bag holds the rank, else 0: a number, so that callers can add it instead of branching. */
export function holds(state: Int32Array, bag: number, rank: Card): number {
  return (countOf(state, bag, rank) + 7) >> 3;
}

export function removeIfHeld(state: Int32Array, bag: number, rank: Card): void {
  state[bag + (rank & 1)] -= holds(state, bag, rank) << ((rank & 14) << 1);
}

export function rankSet(state: Int32Array, bag: number): number {
  // Adding 7 to a count from 1 to 4 carries into its top bit.
  const even = ((state[bag] + 0x7777777) >> 3) & LOW_BIT_OF_EACH_COUNT;
  const odd = ((state[bag + 1] + 0x7777777) >> 3) & LOW_BIT_OF_EACH_COUNT;
  return even | (odd << 2);
}

export function rankBit(rank: Card): number {
  return 1 << (rank << 1);
}

export function lowestRank(set: number): Card {
  return lowestBit(set) >> 1;
}

/** Moves the cards of `hand` that are not in `known`, which it must contain, into `unseen`. */
export function hideUnknown(state: Int32Array, hand: number, known: number, unseen: number): void {
  for (let word = 0; word < Bag.Words; word++) {
    state[unseen + word] += state[hand + word] - state[known + word];
    state[hand + word] = state[known + word];
  }
}

/** Writes the bag's cards into `out` in rank order, and returns how many. `out` needs 4 spare places. */
export function spill(state: Int32Array, bag: number, out: Int32Array): number {
  let count = 0;
  for (let rank = 0; rank < 13; rank++) {
    // Four unconditional writes beat a loop whose length the processor cannot predict.
    out[count] = out[count + 1] = out[count + 2] = out[count + 3] = rank;
    count += countOf(state, bag, rank);
  }
  return count;
}

export function clearBag(state: Int32Array, bag: number): void {
  state[bag] = state[bag + 1] = 0;
}

export function bagSize(state: Int32Array, bag: number): number {
  const both = state[bag] + state[bag + 1];
  return Math.imul((both & 0x0f0f0f0f) + ((both >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
}

export function listCards(state: Int32Array, bag: number): Card[] {
  const cards: Card[] = [];
  for (let rank = 0; rank < 13; rank++) {
    for (let left = countOf(state, bag, rank); left > 0; left--) cards.push(rank);
  }
  return cards;
}

export function namesIn(state: Int32Array, bag: number): RankName[] {
  return listCards(state, bag).map((rank) => RANK_NAMES[rank]);
}
