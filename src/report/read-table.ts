/** A run's small CSV files, as they were written or as a spreadsheet saved them again. */
import { existsSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { InputError, messageOf, quote } from '../core/errors.js';
import { fromTextCell } from '../io/csv.js';
import { readText } from '../io/text-file.js';
import type { Interval } from '../stats/intervals.js';

const DELIMITERS = [',', ';', '\t', '|'];
const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
/** A count never has three decimals: `1.600` and `1,600` have been given thousands separators. */
const COUNT = /^\d+(?:[.,]00?)?$/;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** "Score low" is `score_low`. What follows a colon is a user's name, and stays as it is. */
const keyOf = (cell: string): string =>
  cell.replace(/^[^:]*/, (head) =>
    head
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, '_'),
  );

export class Row {
  constructor(
    private readonly cells: ReadonlyMap<string, string>,
    private readonly place: string,
    private readonly hasDecimalCommas: boolean,
  ) {}

  text(column: string): string {
    return fromTextCell(this.cells.get(column) ?? '');
  }

  has(column: string): boolean {
    return this.text(column).trim() !== '';
  }

  number(column: string): number {
    const cell = this.text(column).trim().replace('−', '-');
    const plain = cell.replace(',', '.');
    const unclear = MAYBE_THOUSANDS.test(cell) && !this.hasDecimalCommas;
    if (!unclear && DECIMAL.test(plain) && Number.isFinite(Number(plain))) return Number(plain);
    throw this.fault(`${column} is ${quote(cell)}, not a plain number`);
  }

  count(column: string): number {
    if (COUNT.test(this.text(column).trim())) return this.number(column);
    throw this.fault(`${column} is ${quote(this.text(column))}, not a whole number without separators`);
  }

  /** From the columns `name`, `name_low` and `name_high`, each followed by `suffix`. */
  interval(name: string, suffix = ''): Interval {
    const [value, low, high] = ['', '_low', '_high'].map((part) => this.number(name + part + suffix));
    if (low <= value && value <= high) return { value, low, high };
    throw this.fault(`${name}${suffix} lies outside its own interval`);
  }

  fault(problem: string): InputError {
    return new InputError(`${this.place}: ${problem}.`);
  }
}

export interface CsvTable {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
}

function parsed(text: string, delimiter: string): string[][] {
  const record_delimiter = ['\r\n', '\n', '\r'];
  return parse(text, { delimiter, record_delimiter, relax_quotes: true, relax_column_count: true });
}

/** The header is the first row that has all of `needed`. */
export async function readTable(path: string, needed: readonly string[]): Promise<CsvTable> {
  if (!existsSync(path)) throw new InputError(`${path} is missing.`);
  const text = [...(await readText(path)).chunks()].join('');
  let problem = `it has no header with the columns ${needed.join(', ')}`;
  for (const delimiter of DELIMITERS) {
    let lines: string[][];
    try {
      lines = parsed(text, delimiter);
    } catch (error) {
      if (delimiter === ',') problem = messageOf(error);
      continue;
    }
    const top = lines.findIndex((cells) => needed.every((name) => cells.map(keyOf).includes(name)));
    if (top < 0) continue;
    const columns = lines[top].map(keyOf);
    const hasDecimalCommas = lines.flat().some((cell) => /^[+-]?(?:0,\d+|\d+,(?:\d\d?|\d{4,}))$/.test(cell));
    const rows = lines.flatMap((cells, index) => {
      if (index <= top || cells.every((cell) => cell.trim() === '')) return [];
      const byColumn = new Map(columns.map((column, at) => [column, cells[at] ?? '']));
      const row = new Row(byColumn, `${path}, row ${index + 1}`, hasDecimalCommas);
      if (cells.slice(columns.length).some((cell) => cell.trim() !== ''))
        throw row.fault('it has more cells than the header');
      return [row];
    });
    return { columns, rows };
  }
  throw new InputError(`cannot read ${path}: ${problem}.`);
}
