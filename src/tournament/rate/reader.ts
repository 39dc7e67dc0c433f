import { prefixed } from '../../core/errors.js';
import { openSheet } from '../../io/spreadsheet.js';
import { isHeader } from './header.js';
import type { GamePool } from './pool.js';
import { RowReader } from './rows.js';

/** Adds the games of a games.csv to `pool`, and returns a warning for whatever it left out. */
export async function readGames(file: string, pool: GamePool): Promise<string[]> {
  const sheet = openSheet(file, isHeader, 'deal, agent_0, agent_1, reward_0 and reward_1');
  const reader = new RowReader(pool, sheet.delimiter);
  const notes = { count: 0, first: 0 };
  const onRow = (cells: string[], line: number): void => {
    try {
      if (reader.read(cells) === 'note' && notes.count++ === 0) notes.first = line;
    } catch (error) {
      throw prefixed(`${file}, line ${line}`, error);
    }
  };
  const tornLine = await sheet.read(onRow, (cells) => reader.isTorn(cells));
  const warnings: string[] = [];
  if (notes.count > 0)
    warnings.push(
      `${file}: lines that hold no game were left out: ${notes.count}, from line ${notes.first}.`,
    );
  if (tornLine !== undefined)
    warnings.push(`${file}, line ${tornLine}: the last line is torn and was left out.`);
  return warnings;
}
