/** The loop of a run: games come in, and go to the scoreboard, the folder and the listeners. */
import { InputError, quote } from '../core/errors.js';
import type { Executor, GameResult } from '../match/plan.js';
import { type Mode, RunFolder } from '../runs/directory.js';
import type { Manifest } from '../runs/manifest.js';
import type { Ratings, RewardKind } from '../stats/tally.js';
import { playInOrder } from '../workers/dispatch.js';
import { GamesTable } from './games-table.js';
import type { Prepared } from './prepare.js';
import { type ForfeitSummary, type PlaySummary, Scoreboard, type SprtReport } from './scoreboard.js';
import { type AgentTime, Timing } from './timing.js';

const SAVE_MILLISECONDS = 5000;

export interface Progress {
  /** Games so far, those of earlier sittings included. */
  played: number;
  /** With a sequential test, the most that may be played. */
  total: number;
  gamesPerSecond: number;
  /** Null until there is a rate to go by. */
  secondsLeft: number | null;
  sprt?: SprtReport;
}

/** `fresh` games were played since the time `began`. */
export function progressOf(played: number, total: number, fresh: number, began: number): Progress {
  const gamesPerSecond = (1000 * fresh) / Math.max(1, performance.now() - began);
  return {
    played,
    total,
    gamesPerSecond,
    secondsLeft: gamesPerSecond > 0 ? (total - played) / gamesPerSecond : null,
  };
}

export interface ForfeitEvent {
  index: number;
  agent: string;
  cause: string;
  /** Where in the agent's own files its error was thrown, innermost first. */
  trace: readonly string[];
}

export interface Listeners {
  signal?: AbortSignal;
  /** Called once before the first game, and after every batch. */
  onProgress?(progress: Progress): void;
  onForfeit?(forfeit: ForfeitEvent): void;
}

export interface TournamentResult extends Ratings, PlaySummary {
  game: string;
  seed: number;
  kind: RewardKind;
  /** The agents' names, in the order given. */
  agents: string[];
  games: number;
  deals: number;
  sprt?: SprtReport;
  forfeits: ForfeitSummary[];
  times: AgentTime[];
}

export interface Run extends Prepared {
  readonly manifest: Manifest;
  readonly executor: Executor;
  readonly out: string | undefined;
  readonly mode: Mode;
  readonly workers: number;
  readonly baseDir: string;
}

/** An agent forfeited all of its first games. */
export class BrokenAgentError extends InputError {
  constructor(readonly summary: ForfeitSummary) {
    const { agent, games, cause } = summary;
    const which = games === 1 ? 'its first game' : `every one of its first ${games} games`;
    super(`agent ${quote(agent)} failed ${which}, with ${cause.replace(/\.$/, '')}.`);
  }
}

async function playRemaining(
  run: Run,
  board: Scoreboard,
  timing: Timing,
  folder: RunFolder | undefined,
  listeners: Listeners,
): Promise<void> {
  const { plan, schedule, total, executor } = run;
  const first = board.games;
  const began = performance.now();
  let saved = began;
  const isOver = (): boolean => Boolean(board.sprt?.verdict || board.brokenAgent(false));
  const report = (): void => {
    listeners.onProgress?.({
      ...progressOf(board.games, total, board.games - first, began),
      sprt: board.sprt,
    });
  };
  report();
  if (isOver()) return;
  for await (const { results } of playInOrder(
    executor,
    [{ plan, from: first, to: total }],
    listeners.signal,
  )) {
    const counted: GameResult[] = [];
    for (const result of results) {
      const { index, effort, forfeit, trace = [] } = result;
      const { agents } = schedule.seating(index);
      board.add(result);
      counted.push(result);
      if (effort && !forfeit) timing.add(agents, effort);
      if (forfeit)
        listeners.onForfeit?.({
          index,
          agent: plan.agents[agents[forfeit.seat]].name,
          cause: forfeit.cause,
          trace,
        });
      if (isOver()) break;
    }
    folder?.add(counted);
    if (performance.now() - saved > SAVE_MILLISECONDS) {
      folder?.flush();
      timing.save();
      saved = performance.now();
    }
    report();
    if (isOver()) return;
  }
}

export async function runToEnd(run: Run, listeners: Listeners): Promise<TournamentResult> {
  const { plan, schedule, variant, manifest, out, workers, baseDir } = run;
  const names = plan.agents.map(({ name }) => name);
  const { kind } = variant.game.rewards;
  const board = new Scoreboard(names, schedule, kind, manifest.sprt);
  const folder = out === undefined ? undefined : await RunFolder.lock(out, new GamesTable(plan, schedule));
  try {
    folder?.begin(manifest, run.mode, variant.definition.parameters, (row) => board.add(row));
    const timing = new Timing(names, { workers, baseDir, folder: out });
    timing.save();
    await playRemaining(run, board, timing, folder, listeners).finally(() => timing.save());
    const broken = board.brokenAgent(true);
    if (broken) throw new BrokenAgentError(broken);
    const ratings = board.ratings();
    folder?.finish(ratings, board.sprt);
    return {
      game: variant.definition.name,
      seed: plan.seed,
      kind,
      agents: names,
      games: board.games,
      deals: board.games / schedule.gamesPerDeal,
      ...ratings,
      ...board.play(),
      sprt: board.sprt,
      forfeits: board.forfeits(),
      times: timing.times(),
    };
  } finally {
    folder?.close();
  }
}
