import { pipeline } from 'node:stream/promises';
import { CsvError, Parser } from 'csv-parse';
import { InputError } from '../../core/errors.js';
import { type FileText, MAX_LINE_BYTES, readText } from '../../io/text-file.js';
import { findHeader, type Header } from './header.js';
import type { GamePool } from './pool.js';
import { RowReader } from './rows.js';

/** Hands over each row with its line as it is parsed; csv-parse's own `info` option is much slower. */
class RowParser extends Parser {
  readonly #onRow: (cells: string[], line: number) => void;

  constructor(delimiter: string, onRow: (cells: string[], line: number) => void) {
    super({
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      max_record_size: MAX_LINE_BYTES,
    });
    this.#onRow = onRow;
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    try {
      if (!this.destroyed) this.#onRow(cells, this.info.lines);
    } catch (error) {
      this.destroy(error as Error);
    }
    return true;
  }
}

function headerOf(file: string, text: FileText): Header {
  let opening = '';
  for (const chunk of text.chunks()) {
    opening += chunk;
    if (opening.length > MAX_LINE_BYTES) break;
  }
  const header = findHeader(opening);
  if (header !== undefined) return header;
  const problem = opening.trim() === '' ? 'is empty' : 'has no header near its top';
  throw new InputError(
    `${file} ${problem}. A games.csv needs the columns deal, agent_0, agent_1, reward_0 and reward_1.`,
  );
}

/** Adds the games of a games.csv to `pool`, and returns a warning for whatever it left out. */
export async function readGames(file: string, pool: GamePool): Promise<string[]> {
  const text = await readText(file);
  const header = headerOf(file, text);
  const reader = new RowReader(pool, header.delimiter);
  const notes = { count: 0, first: 0 };
  // Each row waits for the next, because only the last one may be torn.
  let waiting: string[] | undefined;
  let line = 0;
  let endsInNewline = true;

  const readWaiting = (): void => {
    try {
      if (waiting !== undefined && reader.read(waiting) === 'note' && notes.count++ === 0) notes.first = line;
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${file}, line ${line}: ${error.message}`) : error;
    }
  };
  const parser = new RowParser(header.delimiter, (cells, parsedLines) => {
    readWaiting();
    waiting = cells;
    line = header.line - 1 + parsedLines;
  });
  function* fromHeader(): Generator<string> {
    let skip = header.offset;
    for (const chunk of text.chunks()) {
      if (skip < chunk.length) {
        endsInNewline = /[\r\n][ \t]*$/.test(chunk.slice(-100));
        yield chunk.slice(Math.max(0, skip));
      }
      skip = Math.max(0, skip - chunk.length);
    }
  }

  let tornLine: number | undefined;
  try {
    await pipeline(fromHeader, parser.resume());
    if (!endsInNewline && waiting !== undefined && reader.isTorn(waiting)) tornLine = line;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const lastLine = header.line - 1 + parser.info.lines;
    if (error.code !== 'CSV_QUOTE_NOT_CLOSED' || endsInNewline || lastLine !== line + 1) {
      readWaiting();
      throw new InputError(
        `${file}, line ${line + 1}: a quotation mark is not closed, or text follows it. Correct the quotes.`,
      );
    }
    tornLine = lastLine;
  }
  if (tornLine !== line) readWaiting();

  const warnings: string[] = [];
  if (notes.count > 0)
    warnings.push(
      `${file}: lines that hold no game were left out: ${notes.count}, from line ${notes.first}.`,
    );
  if (tornLine !== undefined)
    warnings.push(`${file}, line ${tornLine}: the last line is torn and was left out.`);
  return warnings;
}
