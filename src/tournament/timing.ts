/** What differs between two runs of one tournament: times, and how it was executed. */

import { join, relative, resolve } from 'node:path';
import { toCsv } from '../io/csv.js';
import { readJson } from '../io/read.js';
import { writeJson, writeWhole } from '../io/write.js';
import { Effort } from '../match/match.js';
import { FILES } from '../runs/files.js';
import { RUN_FORMAT } from '../runs/manifest.js';
import { rounded } from '../stats/rounding.js';

export interface AgentTime {
  agent: string;
  /** The games that were timed. A kill loses the latest few seconds of timing, but no result. */
  games: number;
  moves: number;
  /** Moves that had more than one choice. */
  decisions: number;
  ms_per_move: number;
  ms_per_decision: number;
  ms_per_game: number;
}

const COLUMNS = ['agent', 'games', 'moves', 'decisions', 'ms_per_move', 'ms_per_decision', 'ms_per_game'];

interface Totals {
  games: number;
  moves: number;
  decisions: number;
  milliseconds: number;
}

interface Execution {
  readonly format: number;
  readonly workers: number;
  readonly node: string;
  /** Where the run's relative paths start, from its folder. */
  readonly baseDir: string;
  readonly seconds: number;
  readonly agents: Totals[];
}

/** Nothing here decides a result, so a file that is missing or spoilt is simply started afresh. */
export function readExecution<Fields = Execution>(folder: string): Partial<Fields> {
  try {
    return { ...readJson<Fields>(join(folder, FILES.execution)) };
  } catch {
    return {};
  }
}

/** `more` is what one kind of run adds. */
export function writeExecution(
  folder: string,
  { workers, baseDir }: Pick<Execution, 'workers' | 'baseDir'>,
  more: object,
): void {
  const shared = {
    format: RUN_FORMAT,
    workers,
    node: process.versions.node,
    baseDir: relative(folder, baseDir),
  };
  writeJson(join(folder, FILES.execution), { ...shared, ...more });
}

export function earlierBaseDir(folder: string): string | undefined {
  const { baseDir } = readExecution(folder);
  return typeof baseDir === 'string' ? resolve(folder, baseDir) : undefined;
}

export class Timing {
  readonly #began = performance.now();
  readonly #earlierSeconds: number;
  readonly #totals: Totals[];

  constructor(
    private readonly names: readonly string[],
    private readonly how: { readonly workers: number; readonly baseDir: string; readonly folder?: string },
  ) {
    const earlier = how.folder === undefined ? {} : readExecution(how.folder);
    this.#earlierSeconds = earlier.seconds ?? 0;
    this.#totals = names.map((_, agent) => ({
      games: 0,
      moves: 0,
      decisions: 0,
      milliseconds: 0,
      ...earlier.agents?.[agent],
    }));
  }

  add(agents: readonly number[], effort: readonly number[]): void {
    for (let seat = 0; seat < agents.length; seat++) {
      const totals = this.#totals[agents[seat]];
      totals.games++;
      totals.moves += effort[seat * Effort.Words + Effort.Moves];
      totals.decisions += effort[seat * Effort.Words + Effort.Decisions];
      totals.milliseconds += effort[seat * Effort.Words + Effort.Milliseconds];
    }
  }

  times(): AgentTime[] {
    return this.#totals.map(({ games, moves, decisions, milliseconds }, agent) => {
      const per = (count: number): number => rounded(milliseconds / Math.max(1, count), 5);
      const means = { ms_per_move: per(moves), ms_per_decision: per(decisions), ms_per_game: per(games) };
      return { agent: this.names[agent], games, moves, decisions, ...means };
    });
  }

  save(): void {
    const { folder } = this.how;
    if (folder === undefined) return;
    const seconds = rounded(this.#earlierSeconds + (performance.now() - this.#began) / 1000, 2);
    writeExecution(folder, this.how, { seconds, agents: this.#totals });
    writeWhole(join(folder, FILES.times), toCsv(COLUMNS, this.times()));
  }
}
