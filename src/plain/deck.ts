import { quote } from '../core/errors.js';
import type { Card } from '../core/game.js';

const MAX_CARDS = 1000;
/** Eight different cards. A deck with no more orders than this is offered to the exact solver. */
const MAX_ORDERS = 40_320;

/** Numbers the names in the order in which they first come. */
export function readDeck(names: readonly string[]): { deck: Card[]; cardNames: string[] } {
  if (!Array.isArray(names) || names.length > MAX_CARDS)
    throw new Error(`deck() must return a list of up to ${MAX_CARDS} card names`);
  for (const name of names) {
    if (typeof name !== 'string' || !/^[^\s,;]+$/.test(name) || name === '?')
      throw new Error(
        `deck() gave the card ${quote(name)}. A name is a text other than "?", without spaces, commas or semicolons`,
      );
  }
  // V8 keeps one copy of each text that has been a key, and compares those by address. That speeds up any game.
  const cardNames = [...new Set(names)].map((name) => Object.keys({ [name]: 0 })[0]);
  return { deck: names.map((name) => cardNames.indexOf(name)), cardNames };
}

export function isTiny(deck: readonly Card[]): boolean {
  const copies: number[] = [];
  let orders = 1;
  for (const [index, card] of deck.entries()) {
    copies[card] = (copies[card] ?? 0) + 1;
    orders = (orders * (index + 1)) / copies[card];
  }
  return orders <= MAX_ORDERS;
}

/** Every different order of a deck. A shuffle makes them equally likely. */
export function ordersOf(deck: readonly Card[]): Card[][] {
  if (deck.length === 0) return [[]];
  return [...new Set(deck)].flatMap((top) =>
    ordersOf(deck.toSpliced(deck.indexOf(top), 1)).map((rest) => [top, ...rest]),
  );
}
