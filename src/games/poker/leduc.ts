/** Southey and others, "Bayes' Bluff: Opponent Modelling in Poker" (2005). */
import { defineGame, type Game } from '../../core/game.js';
import type { State } from './engine.js';
import { Poker, type PokerObservation } from './poker.js';

const CARDS = ['Js', 'Jh', 'Qs', 'Qh', 'Ks', 'Kh'] as const;

export type LeducPokerObservation = PokerObservation<(typeof CARDS)[number]>;

export default defineGame({
  name: 'leduc-poker',
  summary: 'Six cards and two rounds of betting. Two players; pays chips; small enough to solve.',
  version: 1,
  parameters: {},
  create: (): Game<State, LeducPokerObservation> =>
    new Poker({ cardNames: CARDS, suits: 2, bets: [2, 4], cap: 2 }),
});
