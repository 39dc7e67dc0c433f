import { expect, test } from 'vitest';
import { parseCard, RANK_NAMES, showHand, standardDeck } from './cards.js';

test('every rank is read in either case, with or without a suit', () => {
  for (const [rank, name] of RANK_NAMES.entries()) {
    for (const suit of ['', 'c', 'D', 'h', 'S', '♠', '♡', '♦\ufe0f']) {
      expect(parseCard(name + suit)).toBe(rank);
      expect(parseCard(` ${name.toLowerCase()}${suit} `)).toBe(rank);
    }
  }
  expect(['10', '10h', '10♣'].map((text) => RANK_NAMES[parseCard(text)])).toEqual(['T', 'T', 'T']);
});

test.each(['', '1', '0', '11', '100', 'S', 'AA', 'Kx', 'Khh', 'hK'])('%j is no card', (text) => {
  expect(parseCard(text)).toBeUndefined();
});

test("a game's own names keep their suits and their case", () => {
  const names = ['Js', 'Jh', 'Ts', 'x', 'X'];
  const read = ['jh', 'JS', '10s', 'x', 'X', 'J', 'Jd'].map((text) => parseCard(text, names));
  expect(read).toEqual([1, 0, 2, 3, 4, undefined, undefined]);
});

test('a standard deck has four of each rank, and as many aces as asked', () => {
  const counts = (deck) => RANK_NAMES.map((_, rank) => deck.filter((card) => card === rank).length);
  expect(counts(standardDeck())).toEqual(Array(13).fill(4));
  expect(counts(standardDeck(1))).toEqual([1, ...Array(12).fill(4)]);
});

test('a hand shows a mark for each hidden card', () => {
  expect([showHand(['A', '7'], 4), showHand(['K']), showHand([])]).toEqual(['A 7 ? ?', 'K', '-']);
});
