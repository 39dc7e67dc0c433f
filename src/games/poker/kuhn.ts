/** Kuhn, "A Simplified Two-Person Poker" (1950). */
import { defineGame, type Game } from '../../core/game.js';
import type { State } from './engine.js';
import { Poker, type PokerObservation } from './poker.js';

const CARDS = ['J', 'Q', 'K'] as const;

export type KuhnPokerObservation = PokerObservation<(typeof CARDS)[number]>;

export default defineGame({
  name: 'kuhn-poker',
  summary: 'Three cards and one bet. Two players; pays chips; small enough to solve.',
  version: 1,
  parameters: {},
  create: (): Game<State, KuhnPokerObservation> =>
    new Poker({ cardNames: CARDS, suits: 1, bets: [1], cap: 1 }),
});
