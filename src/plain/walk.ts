/** Walks over an author's state: a tree of arrays and plain objects, with cards, hands and secrets among its leaves. */
import { TrackedCard } from './cards.js';
import { SortedHand } from './hand.js';
import { TrackedSecret } from './secret.js';
import { objectCopier } from './shapes.js';

/** What takes the place of each card and secret in a copy. */
export interface Replacer {
  /** `hand` is the one that holds it, if any. */
  card(card: TrackedCard, hand?: SortedHand): TrackedCard;
  secret(secret: TrackedSecret): TrackedSecret;
}

/** What all have seen never changes again, so copies share it. */
export const SAME: Replacer = {
  card: (card) =>
    card.unseenBy === 0 ? card : new TrackedCard(card.code, card.face, card.unseenBy, card.place),
  secret: (secret) =>
    secret.unseenBy === 0 ? secret : new TrackedSecret(secret.options, secret.index, secret.unseenBy),
};

/** To V8 it is a list of objects. One that began empty would change its kind, slowly, on getting its first card. */
const EMPTY: unknown[] = [null].slice(1);

const ALLOWED =
  'A state holds only plain objects, arrays, cards, hands, secrets, texts, numbers, booleans and null';

/** A deep copy, with each card and secret replaced. Hands are sorted afresh, so their order follows the new cards. */
export function copyWith(value: unknown, replace: Replacer): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof TrackedCard) return replace.card(value);
  if (Array.isArray(value)) {
    const copy = (value.length === 0 ? EMPTY : value).slice();
    for (let at = 0; at < copy.length; at++)
      if (typeof copy[at] === 'object') copy[at] = copyWith(copy[at], replace);
    return copy;
  }
  if (value instanceof SortedHand) {
    const held = value.held.slice();
    for (let at = 0; at < held.length; at++) held[at] = replace.card(held[at], value);
    return new SortedHand(value.owner, held, value.place).sort();
  }
  if (value instanceof TrackedSecret) return replace.secret(value);
  const copy = copyObject(value, replace);
  if (copy === undefined) throw new Error(`the state holds ${kindOf(value)}. ${ALLOWED}`);
  return copy;
}

const copyObject = objectCopier(copyWith);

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
    else if (value instanceof TrackedSecret) return;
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
