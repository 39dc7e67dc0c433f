/** Every stream of a run comes from its seed through SHA-256, so no stream tells anything of another. */
import { hash } from 'node:crypto';
import type { Deal } from '../core/chance.js';
import type { Game } from '../core/game.js';
import { shuffledDeck } from '../core/play.js';
import { Random } from '../core/random.js';

export function dealOf(game: Game, seed: number, deal: number): Deal {
  const digest = hash('sha256', `deal ${seed} ${deal}`);
  return { deck: shuffledDeck(game, new Random(digest.slice(0, 32))), chanceSeed: digest.slice(32) };
}

export function agentSeed(seed: number, index: number, seat: number): number {
  return seedFrom(`agent ${seed} ${index} ${seat}`);
}

/** Letters keep a spreadsheet from reading the label as a date or a number. */
export function dealLabel(seed: number, deal: number): string {
  return `s${seed}d${deal}`;
}

/** A 48-bit seed for one purpose, whose deals are not those of any seed that a person would choose. */
export function derivedSeed(purpose: string, ...numbers: number[]): number {
  return seedFrom([purpose, ...numbers].join(' '));
}

function seedFrom(text: string): number {
  const bytes = hash('sha256', text, 'binary');
  let seed = 0;
  for (let index = 0; index < 6; index++) seed = 256 * seed + bytes.charCodeAt(index);
  return seed;
}
