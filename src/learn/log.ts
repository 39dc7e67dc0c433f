/** The rows of `training.csv`. */
import { toCsv } from '../io/csv.js';
import type { Losses } from './graph.js';
import type { Pace } from './schedule.js';
import type { Haul } from './self-play.js';

/** A mean reward with its 95% interval. */
export interface Score {
  readonly games: number;
  readonly score: number;
  readonly low: number;
  readonly high: number;
}

export interface RulerScore extends Score {
  readonly ruler: string;
}

export interface Evaluation {
  /** A ruler that failed is missing. */
  readonly rulers: readonly RulerScore[];
  /** The evidence for replacing `best/`: the model's score against it or, with `against`, the gain on it. */
  readonly challenge: Score;
  readonly promoted: boolean;
}

const COLUMNS = [
  ...['update', 'seconds', 'samples', 'games', 'learning_rate', 'entropy_bonus'],
  ...['policy_loss', 'value_loss', 'entropy', 'kl'],
  ...['samples_per_second', 'play_per_second', 'learn_per_second', 'memory_mb', 'best_update'],
] as const;

const PARTS = ['', '_low', '_high'] as const;

export interface Row {
  readonly update: number;
  readonly figures: Readonly<Record<string, number>>;
  readonly evaluation?: Evaluation;
}

const rounded = (value: number): number => Number(value.toPrecision(5));

/** The updates since the last row. */
export class Stretch {
  updates = 0;
  readonly #losses: Losses = { policy: 0, value: 0, entropy: 0, drift: 0 };
  readonly #milliseconds = { all: 0, play: 0, learn: 0 };
  #samples = 0;
  #pace = { learningRate: 0, entropyBonus: 0 };

  add(
    hauls: readonly Haul[],
    losses: Losses,
    pace: Pace,
    milliseconds: { all: number; learn: number },
  ): void {
    this.updates++;
    this.#pace = pace;
    this.#milliseconds.all += milliseconds.all;
    this.#milliseconds.learn += milliseconds.learn;
    for (const haul of hauls) {
      this.#samples += haul.counts.length;
      this.#milliseconds.play += haul.milliseconds;
    }
    for (const key of Object.keys(losses) as (keyof Losses)[]) this.#losses[key] += losses[key];
  }

  figures(): Record<string, number> {
    // A run that is resumed just before an evaluation has no updates to show.
    if (this.updates === 0) return {};
    const mean = (loss: keyof Losses): number => rounded(this.#losses[loss] / this.updates);
    const rate = (milliseconds: number): number => Math.round((1000 * this.#samples) / milliseconds);
    return {
      learning_rate: rounded(this.#pace.learningRate),
      entropy_bonus: rounded(this.#pace.entropyBonus),
      policy_loss: mean('policy'),
      value_loss: mean('value'),
      entropy: mean('entropy'),
      kl: mean('drift'),
      samples_per_second: rate(this.#milliseconds.all),
      play_per_second: rate(this.#milliseconds.play),
      learn_per_second: rate(this.#milliseconds.learn),
      memory_mb: Math.round(process.memoryUsage.rss() / 2 ** 20),
    };
  }
}

function cellsOf({ challenge, rulers }: Evaluation): Record<string, number> {
  const cells = ({ score, low, high }: Score, prefix: string, suffix: string): [string, number][] =>
    [score, low, high].map((value, part) => [prefix + PARTS[part] + suffix, rounded(value)]);
  const scores = rulers.flatMap((each) => cells(each, 'score', `:${each.ruler}`));
  return Object.fromEntries([...cells(challenge, 'challenge', ''), ...scores]);
}

/** Rulers of earlier sittings keep their columns. */
export function trainingCsv(rows: readonly Row[], rulers: readonly string[]): string {
  const measured = rows.flatMap(({ evaluation }) => evaluation?.rulers.map(({ ruler }) => ruler) ?? []);
  const scores = [...new Set([...rulers, ...measured])].flatMap((ruler) =>
    PARTS.map((part) => `score${part}:${ruler}`),
  );
  return toCsv(
    [...COLUMNS, ...PARTS.map((part) => `challenge${part}`), ...scores],
    rows.map(({ update, figures, evaluation }) => ({
      update,
      ...figures,
      ...(evaluation && cellsOf(evaluation)),
    })),
  );
}
