// A record's deck, chance events and moves, read as people type them and checked against the game.

import { parseCard } from '../core/cards.js';
import type { ChanceOutcome } from '../core/chance.js';
import type { Episode } from '../core/episode.js';
import { InputError, quote } from '../core/errors.js';
import type { Card, Game } from '../core/game.js';

const SHOWN = 12;

function some(names: readonly string[]): string {
  const more = names.length > SHOWN ? ` and ${names.length - SHOWN} more` : '';
  return names.slice(0, SHOWN).join(' ') + more;
}

/** A value of any type, for a message. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : quote(value);
}

/** The entries of a list, or of a text with spaces or commas between them. */
function entriesOf(value: unknown, key: string): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value === 'string') return value.split(/[\s,;]+/).filter((word) => word !== '');
  throw new InputError(`"${key}" must be a list or a text, not ${shown(value)}.`);
}

function textOf(entry: unknown): string | undefined {
  return typeof entry === 'string' || typeof entry === 'number' ? String(entry) : undefined;
}

export function readDeck(game: Game, value: unknown): Card[] {
  const { cardNames } = game;
  const surplus = cardNames.map(() => 0);
  for (const card of game.deck) surplus[card]--;
  const deck = entriesOf(value, 'deck').map((entry, index) => {
    const card = parseCard(textOf(entry) ?? '', cardNames);
    if (card === undefined)
      throw new InputError(
        `card ${index + 1} of the deck, ${shown(entry)}, is not a card. The cards are ${cardNames.join(' ')}.`,
      );
    surplus[card]++;
    return card;
  });
  if (surplus.every((count) => count === 0)) return deck;
  const list = (word: string, sign: number): string[] => {
    const names = cardNames.flatMap((name, card) => Array(Math.max(0, sign * surplus[card])).fill(name));
    return names.length === 0 ? [] : [`${word} ${some(names)}`];
  };
  const faults = [...list('missing', -1), ...list('extra', 1)].join('; ');
  throw new InputError(
    `wrong deck: ${faults}. It has ${deck.length} cards; these rules use ${game.deck.length}.`,
  );
}

/** Each outcome is checked when the game comes to use it. A shuffle may be typed as a list, and rolls as one text. */
export function readChance(value: unknown): ChanceOutcome[] {
  const entries = typeof value === 'string' ? entriesOf(value, 'chance') : [value].flat();
  return entries.map((entry) => textOf(entry) ?? (Array.isArray(entry) ? entry.join(' ') : shown(entry)));
}

export function playMoves(episode: Episode, value: unknown): void {
  const { game, state } = episode;
  for (const [index, entry] of entriesOf(value, 'moves').entries()) {
    const fault = (what: string): InputError => new InputError(`move ${index + 1}, ${shown(entry)}, ${what}`);
    if (episode.isOver)
      throw fault(`comes after the end of the game (${game.ending(state)}). Remove the moves from here on.`);
    // Listed before parsing: a game may know a move's notation only once it has offered that move.
    const legal = episode.legalMoves;
    const text = textOf(entry);
    const move = text === undefined ? undefined : game.parseMove(text);
    if (move === undefined || !legal.includes(move)) {
      const names = legal.map((each) => game.formatMove(each));
      // Moves that begin as the typed one does are the likeliest to have been meant.
      const initial = text?.trim()[0]?.toLowerCase();
      const alike = (name: string): number => Number(name[0].toLowerCase() === initial);
      names.sort((one, other) => alike(other) - alike(one));
      const what = move === undefined ? 'cannot be read as a move' : 'is not legal';
      throw fault(`${what} for seat ${episode.toMove}. Legal moves: ${some(names)}.`);
    }
    episode.play(move);
  }
}
