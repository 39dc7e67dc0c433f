import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import type { ParameterSet } from '../core/parameters.js';
import { toCsv } from '../io/csv.js';
import { lockFolder } from '../io/lock.js';
import { writeJson, writeWhole } from '../io/write.js';
import type { GameResult, GameRow } from '../match/plan.js';
import type { Ratings } from '../stats/tally.js';
import type { GamesTable } from '../tournament/games-table.js';
import { recoverGames } from '../tournament/recover.js';
import type { SprtReport } from '../tournament/scoreboard.js';
import { FILES } from './files.js';
import { checkResumable, type Manifest, RUN_FORMAT, readManifest } from './manifest.js';

const ESTIMATES = ['score', 'score_low', 'score_high', 'elo', 'elo_low', 'elo_high'];
const STANDINGS = ['agent', 'games', 'wins', 'draws', 'losses', ...ESTIMATES, 'forfeits'];
const MATCHUPS = ['agent', 'opponent', 'games', ...ESTIMATES, 'los'];

/** What to do with results that a folder already holds. */
export type Mode = 'new' | 'resume' | 'overwrite';

/** Refuses a folder that the run could not use, without touching it. */
export function checkFolder(path: string, mode: Mode): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isDirectory()) throw new InputError(`${path} is a file, not a folder.`);
  const held = Object.values(FILES).find((name) => existsSync(join(path, name)));
  if (held === undefined || mode === 'overwrite' || (mode === 'resume' && held === FILES.run)) return;
  if (mode === 'resume') throw new InputError(`cannot resume ${path}: it has ${held} but no ${FILES.run}.`);
  throw new InputError(
    `${path} already holds results. Choose another folder, or add --resume or --overwrite.`,
  );
}

/** Makes a folder and locks it. Returns a function that releases the lock. */
export async function claimFolder(path: string): Promise<() => void> {
  try {
    mkdirSync(path, { recursive: true });
    return await lockFolder(path);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`cannot write to ${path}: ${messageOf(error)}`);
  }
}

/** A run's folder, locked for writing. */
export class RunFolder {
  readonly #logs = new Map<string, number>();

  private constructor(
    readonly path: string,
    private readonly table: GamesTable,
    private readonly unlock: () => void,
  ) {}

  static async lock(path: string, table: GamesTable): Promise<RunFolder> {
    return new RunFolder(path, table, await claimFolder(path));
  }

  /** Makes the folder ready for more games, and hands over those that a resumed run already has. */
  begin(manifest: Manifest, mode: Mode, parameters: ParameterSet, take: (row: GameRow) => void): void {
    // Again, now under the lock: another run may have come and gone.
    checkFolder(this.path, mode);
    const earlier = mode === 'resume' ? readManifest(this.path) : undefined;
    if (earlier) {
      checkResumable(this.path, earlier, manifest, parameters);
      recoverGames(this.path, this.table, manifest.records, take);
    }
    // `run.json` goes last, so that no moment leaves games without the settings that made them.
    const stale = earlier
      ? [FILES.report, FILES.standings, FILES.matchups, FILES.sprt]
      : Object.values(FILES).toReversed();
    for (const name of stale) rmSync(join(this.path, name), { force: true });
    writeJson(join(this.path, FILES.run), earlier ? { ...earlier, games: manifest.games } : manifest);
    if (manifest.records) this.#open(FILES.records);
    if (fstatSync(this.#open(FILES.games)).size === 0) this.#append(FILES.games, [this.table.header]);
  }

  /** Records go first: a game counts once its line is in `games.csv`. */
  add(results: readonly GameResult[]): void {
    const recordsOf = (games: readonly GameResult[]): string[] => games.map(({ record }) => String(record));
    this.#append(FILES.forfeits, recordsOf(results.filter(({ forfeit }) => forfeit)));
    if (this.#logs.has(FILES.records)) this.#append(FILES.records, recordsOf(results));
    this.#append(
      FILES.games,
      results.map((result) => this.table.format(result)),
    );
  }

  flush(): void {
    for (const file of this.#logs.values()) fsyncSync(file);
  }

  finish({ standings, matchups }: Ratings, sprt: SprtReport | undefined): void {
    this.flush();
    if (sprt) writeJson(join(this.path, FILES.sprt), { format: RUN_FORMAT, ...sprt });
    writeWhole(join(this.path, FILES.matchups), toCsv(sprt ? [...MATCHUPS, 'llr'] : MATCHUPS, matchups));
    writeWhole(join(this.path, FILES.standings), toCsv(STANDINGS, standings));
  }

  close(): void {
    for (const file of this.#logs.values()) closeSync(file);
    this.unlock();
  }

  #open(name: string): number {
    const file = this.#logs.get(name) ?? openSync(join(this.path, name), 'a');
    this.#logs.set(name, file);
    return file;
  }

  #append(name: string, lines: readonly string[]): void {
    if (lines.length > 0) writeFileSync(this.#open(name), `${lines.join('\n')}\n`);
  }
}
