import { parse } from 'csv-parse/sync';
import { InputError } from '../../core/errors.js';
import { MAX_SEATS } from '../../core/game.js';

const MAX_TITLE_LINES = 100;
const DELIMITERS = [',', ';', '\t', '|'];

/** Which column holds what. */
export interface Layout {
  readonly deal: number;
  readonly agents: readonly number[];
  readonly rewards: readonly number[];
  /** −1 when the file has none. */
  readonly forfeitSeat: number;
  readonly width: number;
}

export interface Header {
  readonly line: number;
  /** Where the header starts in the text. */
  readonly offset: number;
  readonly delimiter: string;
}

/** "Agent 0" and " agent_0" are both `agent0`. */
const keyOf = (cell: string): string => cell.toLowerCase().replace(/[\s_#-]/g, '');
const SEAT_COLUMN = /^(?:agent|reward)(\d+)$/;

export function isHeader(cells: readonly string[]): boolean {
  const keys = cells.map(keyOf);
  // Agents may well be called agent_0 and agent_1, so it takes a reward column or a deal column too.
  return keys.some((key) => SEAT_COLUMN.test(key)) && keys.some((key) => /^(?:deal|reward\d+)$/.test(key));
}

export function layoutOf(cells: readonly string[]): Layout {
  const keys = cells.map(keyOf);
  const column = (name: string): number => {
    const index = keys.indexOf(keyOf(name));
    if (index < 0) {
      throw new InputError(
        `the header has no ${name} column. It needs deal, and agent_N and reward_N for each seat from 0.`,
      );
    }
    if (keys.includes(keyOf(name), index + 1))
      throw new InputError(`the header has two ${name} columns. Remove one.`);
    return index;
  };
  const lastSeat = keys.reduce((last, key) => Math.max(last, Number(SEAT_COLUMN.exec(key)?.[1] ?? 0)), 1);
  if (lastSeat >= MAX_SEATS)
    throw new InputError(`the header has more than the limit of ${MAX_SEATS} seats, 0 to ${MAX_SEATS - 1}.`);
  const seats = Array.from({ length: lastSeat + 1 }, (_, seat) => seat);
  return {
    deal: column('deal'),
    agents: seats.map((seat) => column(`agent_${seat}`)),
    rewards: seats.map((seat) => column(`reward_${seat}`)),
    forfeitSeat: keys.indexOf('forfeitseat'),
    width: cells.length,
  };
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, trim: true, relax_quotes: true })[0] ?? [];
  } catch {
    // A title may hold any text, and a header does not parse with the wrong delimiter.
    return [];
  }
}

/** Finds the header below any title rows in the opening text of a file, and with it the delimiter. */
export function findHeader(opening: string): Header | undefined {
  const delimiters = [...DELIMITERS];
  let line = 0;
  for (const { 0: whole, 1: text, index: offset } of opening.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    if (++line > MAX_TITLE_LINES + 1 || whole === '') break;
    const stated = /^"?sep=([^"])/i.exec(text);
    if (stated) delimiters.unshift(stated[1]);
    const delimiter = delimiters.find((candidate) => isHeader(cellsOf(text, candidate)));
    if (delimiter !== undefined) return { line, offset, delimiter };
  }
  return undefined;
}
