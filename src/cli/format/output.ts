import { once } from 'node:events';
import type CliTable from 'cli-table3';
import { requirePackage } from '../../core/packages.js';
import { writeOutput } from './streams.js';

export function print(text: string): void {
  writeOutput(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Output that a slow reader has not taken yet would pile up in memory. */
export async function drained(): Promise<void> {
  if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
}

/** Progress and warnings go to standard error. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

const BORDERS = ['top', 'bottom', 'left', 'right', 'mid'].flatMap((side) =>
  ['', '-mid', '-left', '-right'].map((part) => [side + part, '']),
);

/** A table without borders. `align` has an `l` or `r` for each column. */
export function table(head: readonly string[], rows: readonly (string | number)[][], align: string): string {
  const Table = requirePackage<typeof CliTable>('cli-table3');
  const drawn = new Table({
    head: [...head],
    chars: { ...Object.fromEntries(BORDERS), middle: '' },
    colAligns: [...align].map((letter) => (letter === 'r' ? 'right' : 'left')),
    style: { head: [], border: [], 'padding-left': 2, 'padding-right': 0 },
  });
  drawn.push(...rows);
  return drawn.toString().replace(/ +$/gm, '');
}

export { count } from '../../core/words.js';
