/** Walks over an author's state: a tree of arrays and plain objects, with cards and hands among its leaves. */
import { SortedHand, TrackedCard } from './cards.js';

export type CardMap = (card: TrackedCard) => TrackedCard;

/** A card that all have seen never changes again, so copies share it. */
export const sameCard: CardMap = (card) =>
  card.unseenBy === 0 ? card : new TrackedCard(card.code, card.face, card.unseenBy);

const ALLOWED = 'A state holds only plain objects, arrays, cards, hands, texts, numbers, booleans and null';

/** A deep copy, with each card replaced. Hands are sorted afresh, so their order follows the new cards. */
export function copyWith(value: unknown, replace: CardMap): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof TrackedCard) return replace(value);
  if (Array.isArray(value)) {
    const copy = value.slice();
    for (let at = 0; at < copy.length; at++)
      if (typeof copy[at] === 'object') copy[at] = copyWith(copy[at], replace);
    return copy;
  }
  if (value instanceof SortedHand) return new SortedHand(value.owner, value.held.map(replace)).sort();
  if (Object.getPrototypeOf(value) !== Object.prototype)
    throw new Error(`the state holds ${kindOf(value)}. ${ALLOWED}`);
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyWith(copy[key], replace);
  return copy;
}

function kindOf(value: object): string {
  return `a ${value.constructor?.name ?? 'null-prototype object'}`;
}

/** Throws unless the state holds each card once, and nothing that a copy would split or share. */
export function checkState(state: unknown, deckSize: number): void {
  const met = new Set<object>();
  const path: (string | number)[] = ['state'];
  let cards = 0;
  const fault = (what: string): Error => new Error(`${path.join('.')} ${what}`);
  const enter = (key: string | number, value: unknown): void => {
    if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return;
    path.push(key);
    visit(value);
    path.pop();
  };
  const visit = (value: object): void => {
    if (met.has(value))
      throw fault('is also somewhere else in the state. Keep each card, list and object in one place only');
    met.add(value);
    if (value instanceof TrackedCard) cards++;
    else if (value instanceof SortedHand) for (const card of value.held) enter('<a card>', card);
    else if (Array.isArray(value)) for (let at = 0; at < value.length; at++) enter(at, value[at]);
    else if (Object.getPrototypeOf(value) !== Object.prototype)
      throw fault(`is ${kindOf(value)}. ${ALLOWED}`);
    else for (const key in value) enter(key, (value as Record<string, unknown>)[key]);
  };
  if (typeof state !== 'object' || state === null)
    throw new Error('setup() must return the state, an object');
  visit(state);
  if (cards === deckSize) return;
  throw new Error(
    `the state holds ${cards} cards, but the deck has ${deckSize}. Keep those that are out of play in a list too`,
  );
}
