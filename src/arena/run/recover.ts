import { existsSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { GameRow } from '../plan.js';
import { FILES, type Line, wholeLines } from './files.js';
import type { GamesTable } from './games-table.js';

/** A file that is read in step with `games.csv`, and then cut after the last line that was kept. */
class Log {
  readonly path: string;
  readonly #lines: Generator<Line> | undefined;
  #latest: Line | undefined;
  #kept = 0;

  constructor(folder: string, name: string) {
    this.path = join(folder, name);
    this.#lines = existsSync(this.path) ? wholeLines(this.path) : undefined;
  }

  get exists(): boolean {
    return this.#lines !== undefined;
  }

  next(): string | undefined {
    this.#latest = this.#lines?.next().value;
    return this.#latest?.text;
  }

  /** Whether the next line is the record of the given game. */
  nextIsRecordOf(index: number): boolean {
    const line = this.next();
    if (!this.exists) throw new InputError(`cannot resume: ${this.path} is missing.`);
    if (line === undefined || line.includes(`"index":${index},`)) return line !== undefined;
    throw new InputError(`cannot resume: ${this.path} has been edited where game ${index} should be.`);
  }

  keep(): void {
    this.#kept = this.#latest?.end ?? this.#kept;
  }

  close(): void {
    this.#lines?.return(undefined);
  }

  cut(): void {
    if (this.exists && statSync(this.path).size > this.#kept) truncateSync(this.path, this.#kept);
  }
}

/**
 * Hands over each game that all of a run's files hold in full, and cuts off whatever follows: a torn
 * line, or lines that reached one file and not another. Edited files are refused and left as they are.
 */
export function recoverGames(
  folder: string,
  table: GamesTable,
  hasRecords: boolean,
  take: (row: GameRow) => void,
): void {
  const logs = [FILES.games, FILES.records, FILES.forfeits].map((name) => new Log(folder, name));
  const [games, records, forfeits] = logs;
  const edited = (line: number): InputError =>
    new InputError(
      `cannot resume: line ${line} of ${games.path} is not as the run wrote it. Was it edited, or saved by a spreadsheet? \`deckhand rate\` can still read it.`,
    );
  try {
    const header = games.next();
    const foreign = header === undefined && games.exists && !isTornHeader(games.path, table.header);
    if (foreign || (header !== undefined && header !== table.header)) throw edited(1);
    games.keep();
    for (let index = 0, line = games.next(); line !== undefined; index++, line = games.next()) {
      const row = table.read(line, index);
      if (row === undefined) throw edited(index + 2);
      if ((hasRecords && !records.nextIsRecordOf(index)) || (row.forfeit && !forfeits.nextIsRecordOf(index)))
        break;
      for (const log of logs) log.keep();
      take(row);
    }
  } finally {
    for (const log of logs) log.close();
  }
  for (const log of logs) log.cut();
}

/** Whether a file without a whole line holds just a part of the header, and perhaps a power cut's zeros. */
function isTornHeader(path: string, header: string): boolean {
  return header.startsWith(readFileSync(path, 'latin1').replace(/\0+$/, ''));
}
