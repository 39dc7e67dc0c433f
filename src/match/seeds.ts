/** Every stream of a run comes from its seed through SHA-256, so no stream tells anything of another. */
import { hash } from 'node:crypto';
import type { Card, Game } from '../core/game.js';
import { shuffledDeck } from '../core/play.js';
import { Random } from '../core/random.js';

export function deckOf(game: Game, seed: number, deal: number): Card[] {
  return shuffledDeck(game, new Random(hash('sha256', `deal ${seed} ${deal}`).slice(0, 32)));
}

export function agentSeed(seed: number, index: number, seat: number): number {
  return derivedSeed('agent', seed, index, seat);
}

/** Letters keep a spreadsheet from reading the label as a date or a number. */
export function dealLabel(seed: number, deal: number): string {
  return `s${seed}d${deal}`;
}

/** A 48-bit seed for one purpose, whose deals are not those of any seed that a person would choose. */
export function derivedSeed(purpose: string, ...numbers: number[]): number {
  return Number.parseInt(hash('sha256', [purpose, ...numbers].join(' ')).slice(0, 12), 16);
}
