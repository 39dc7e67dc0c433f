/** Engine and search speed on one thread, through the same code that tournaments run. */
import { builtInAgent, builtInGame } from '../catalog.js';
import { createVariant, moveBuffer, type Variant } from '../core/game.js';
import { resolveValues } from '../core/parameters.js';
import { playRandomly } from '../core/play.js';
import { Random } from '../core/random.js';
import { SeatView } from '../core/view.js';
import { widenInlining } from './inlining.js';

export interface Speed {
  playoutMovesPerSecond: number;
  meanMoves: number;
  searchIterationsPerSecond: number;
}

const SEARCH_ITERATIONS = 2000;
const GAMES_PER_ROUND = 1000;

/** Repeats `work` for a time, and returns the sum of what it returns and the rounds, each per second. */
function rate(work: () => number, seconds: number): { units: number; rounds: number } {
  const start = performance.now();
  let units = 0;
  let rounds = 0;
  let spent = 0;
  for (; spent < seconds; spent = (performance.now() - start) / 1000) {
    units += work();
    rounds++;
  }
  return { units: units / spent, rounds: rounds / spent };
}

/** Returns a function that measures the game's speed, spending the given time on each figure. */
async function prepare({ definition, rules, game }: Variant): Promise<(seconds: number) => Speed> {
  const random = new Random(1);
  const deck = Int32Array.from(game.deck);
  const state = game.newState();
  const moves = moveBuffer(game);
  const deal = (): void => {
    random.shuffle(deck);
    game.deal(state, deck);
  };
  const playGames = (): number => {
    let played = 0;
    for (let left = GAMES_PER_ROUND; left > 0; left--) {
      deal();
      played += playRandomly(game, state, random, moves);
    }
    return played;
  };

  const searcher = await builtInAgent('plain-mcts');
  const options = resolveValues(searcher.options ?? {}, { iterations: SEARCH_ITERATIONS }, 'option');
  const context = { game, gameName: definition.name, rules, options };
  const loaded = await searcher.load?.(context);
  const agent = await searcher.create({ ...context, loaded, seat: 0, seed: 1, random });
  const search = (): number => {
    deal();
    while (game.legalMoves(state, moves) === 1) game.apply(state, moves[0]);
    agent.chooseMove(new SeatView(game, game.toMove(state)).update(state));
    return SEARCH_ITERATIONS;
  };

  return (seconds) => {
    const playouts = rate(playGames, seconds);
    return {
      playoutMovesPerSecond: Math.round(playouts.units),
      meanMoves: Number((playouts.units / playouts.rounds / GAMES_PER_ROUND).toFixed(2)),
      searchIterationsPerSecond: Math.round(rate(search, seconds).units),
    };
  };
}

export async function bench(games: readonly string[], seconds: number): Promise<Record<string, Speed>> {
  widenInlining();
  const meters = await Promise.all(
    games.map(async (name) => prepare(createVariant(await builtInGame(name)))),
  );
  // Every game runs before any is timed, so that shared call sites have seen them all.
  for (const measure of meters) measure(seconds / 5);
  return Object.fromEntries(games.map((name, index) => [name, meters[index](seconds)]));
}
