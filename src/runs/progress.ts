/** What a run that plays games says while it goes on. */
import { InputError, quote } from '../core/errors.js';
import type { SprtStatus } from '../stats/sprt.js';

/** An agent that forfeits this many games before it finishes one is broken, not weak. */
export const FIRST_GAMES = 8;

export interface SprtReport extends SprtStatus {
  /** The forfeited games among those that the test counted. */
  forfeits: number;
}

export interface ForfeitSummary {
  agent: string;
  games: number;
  /** The first forfeit's game and cause. */
  index: number;
  cause: string;
}

export interface Progress {
  /** Games so far, those of before a resume included. */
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

export interface ProgressListener {
  /** Called once before the first game, and after every batch. */
  onProgress?(progress: Progress): void;
}

/** An agent forfeited all of its first games. */
export class BrokenAgentError extends InputError {
  constructor(readonly summary: ForfeitSummary) {
    const { agent, games, cause } = summary;
    const which = games === 1 ? 'its first game' : `every one of its first ${games} games`;
    super(`agent ${quote(agent)} failed ${which}, with ${cause.replace(/\.$/, '')}.`);
  }
}
