/** Engine, search and tournament speed on one thread, through the same code that tournaments run. */

import { builtInAgent } from '../catalog.js';
import { loadContext } from '../core/agent.js';
import { InputError } from '../core/errors.js';
import { GAME_OVER, moveBuffer } from '../core/game.js';
import { widenInlining } from '../core/inlining.js';
import { resolveValues } from '../core/parameters.js';
import { playRandomly } from '../core/play.js';
import { Random } from '../core/random.js';
import { SeatView } from '../core/view.js';
import { findAgent } from '../loading/agent-source.js';
import { type LoadedGame, openGame } from '../loading/game-source.js';
import { arrange } from '../tournament/prepare.js';
import { checkSettings } from '../tournament/settings.js';
import { playPrepared } from '../tournament/tournament.js';
import { InProcessExecutor } from '../workers/local/in-process.js';

export interface Speed {
  playoutMovesPerSecond: number;
  meanMoves: number;
  searchIterationsPerSecond: number;
  tournamentGamesPerSecond: number;
}

export type EngineSpeed = Omit<Speed, 'tournamentGamesPerSecond'>;

const WARM_UP_ROUNDS = 3;
const MOST_TRIES = 12;
/** Processor time over elapsed time, above which other threads are at work. */
const COMPILING = 1.08;
const SEARCH_ITERATIONS = 2000;
const GAMES_PER_ROUND = 1000;
/** A user's game or a plain one may be a thousand times slower, and a round should not outlast the time given. */
const OWN_GAMES_PER_ROUND = 10;
const DEALS_WITHOUT_CHOICE = 1000;

function roundOf({ source, variant }: LoadedGame): number {
  return source.bundle || variant.game.hasChance ? OWN_GAMES_PER_ROUND : GAMES_PER_ROUND;
}

/** Unlike elapsed time, this hardly changes when other programs want the machine. */
function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

interface Rate {
  /** The sum of what the work returns, per second. */
  readonly units: number;
  readonly rounds: number;
}

type Work = () => number | Promise<number>;

/** Repeats `work` for a time. */
async function rate(work: Work, seconds: number): Promise<Rate> {
  const start = processorSeconds();
  let units = 0;
  let rounds = 0;
  let spent = 0;
  for (; spent < seconds; spent = processorSeconds() - start) {
    units += await work();
    rounds++;
  }
  return { units: units / spent, rounds: rounds / spent };
}

/**
 * Times again if the compiler was at work, since its threads count as processor time. V8 can throw a plain game's
 * code away seconds after it has settled, so no warm-up rules that out.
 */
async function steadyRate(work: Work, seconds: number): Promise<Rate> {
  for (let tries = 1; ; tries++) {
    const [processor, elapsed] = [processorSeconds(), performance.now()];
    const measured = await rate(work, seconds);
    const threads = (1000 * (processorSeconds() - processor)) / (performance.now() - elapsed);
    if (threads <= COMPILING || tries === MOST_TRIES) return measured;
  }
}

type Meter = (time: (work: Work) => Promise<Rate>) => Promise<EngineSpeed>;

async function prepare(loaded: LoadedGame, iterations: number): Promise<Meter> {
  const { variant } = loaded;
  const { definition, game } = variant;
  const gamesPerRound = roundOf(loaded);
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
    for (let left = gamesPerRound; left > 0; left--) {
      deal();
      played += playRandomly(game, state, random, moves);
    }
    return played;
  };

  const searcher = await builtInAgent('plain-mcts');
  const options = resolveValues(searcher.options ?? {}, { iterations }, 'option');
  const context = loadContext(variant, options);
  const agent = await searcher.create({
    ...context,
    loaded: await searcher.load?.(context),
    seat: 0,
    seed: 1,
    random,
  });
  const dealToFirstChoice = (): void => {
    for (let left = DEALS_WITHOUT_CHOICE; left > 0; left--) {
      for (deal(); game.toMove(state) !== GAME_OVER; game.apply(state, moves[0]))
        if (game.legalMoves(state, moves) > 1) return;
    }
    throw new InputError(`${definition.name} never offers a choice of moves, so there is no search to time.`);
  };
  const search = (): number => {
    dealToFirstChoice();
    agent.chooseMove(new SeatView(game, game.toMove(state)).update(state));
    return iterations;
  };

  return async (time) => {
    const playouts = await time(playGames);
    return {
      playoutMovesPerSecond: Math.round(playouts.units),
      meanMoves: Number((playouts.units / playouts.rounds / gamesPerRound).toFixed(2)),
      searchIterationsPerSecond: Math.round((await time(search)).units),
    };
  };
}

/** Whole tournaments of `random` against `random`, from the seeds to the standings, without files. */
async function tournamentRate(loaded: LoadedGame, seconds: number): Promise<number> {
  const games = 2 * roundOf(loaded);
  const settings = checkSettings({ game: loaded.source.text, agents: ['a=random', 'b=random'], games });
  const agents = await Promise.all(settings.agents.map((spec) => findAgent(spec, '.')));
  const prepared = arrange(settings, loaded, agents);
  const executor = new InProcessExecutor();
  const play = async (): Promise<number> =>
    (await playPrepared(prepared, { workers: 1, baseDir: '.', executor })).games;
  await rate(play, seconds);
  return Math.round((await steadyRate(play, seconds)).units);
}

export async function bench(
  games: readonly string[],
  seconds: number,
  iterations: number = SEARCH_ITERATIONS,
): Promise<Record<string, Speed>> {
  widenInlining();
  const loaded = await Promise.all(games.map((text) => openGame(text)));
  const meters = await Promise.all(loaded.map((game) => prepare(game, iterations)));
  // Every game runs before any is timed, so that shared call sites have seen them all. Meeting a second game
  // makes V8 compile them again, which takes a few rounds to settle.
  for (let round = 0; round < WARM_UP_ROUNDS; round++)
    for (const measure of meters) await measure((work) => rate(work, seconds / 4));
  const engines: EngineSpeed[] = [];
  for (const measure of meters) engines.push(await measure((work) => steadyRate(work, seconds)));
  // Tournaments come last, so that the code which they warm up cannot change the other figures.
  const speeds: [string, Speed][] = [];
  for (const [index, name] of games.entries())
    speeds.push([
      name,
      { ...engines[index], tournamentGamesPerSecond: await tournamentRate(loaded[index], seconds) },
    ]);
  return Object.fromEntries(speeds);
}
