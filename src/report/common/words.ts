/** Numbers and names as they read in a sentence. */

import { InputError, oneLine } from '../../core/errors.js';
import type { Values } from '../../core/parameters.js';
import { count, counted } from '../../core/words.js';
import type { Interval } from '../../stats/intervals.js';

const MOST_DIGITS = 6;

export { count, counted };

/** A long name is not cut, since two may differ in any one letter. */
export const named = (name: string): string => `“${oneLine(name)}”`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function listed(items: readonly string[], most = 4): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${count(items.length - most + 1)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function assignments(values: Values, names: readonly string[] = Object.keys(values)): string {
  return names.map((name) => `${name}=${values[name]}`).join(', ');
}

export function fixed(value: number, digits: number, signed = false): string {
  const size = Math.abs(value).toFixed(digits);
  if (Number(size) === 0) return size;
  return `${value < 0 ? '−' : signed ? '+' : ''}${size}`;
}

/** Such as `62%`. It gets decimals where it would otherwise read as none, as all, or as one of `marks`. */
export function percent(share: number, marks: readonly (number | null | undefined)[] = []): string {
  const blurs = (places: number): boolean =>
    [0, 1, ...marks].some(
      (mark) =>
        typeof mark === 'number' &&
        mark !== share &&
        fixed(100 * mark, places) === fixed(100 * share, places),
    );
  return `${fixed(100 * share, [0, 1].find((places) => !blurs(places)) ?? 2)}%`;
}

/** Such as `half` or `3.2 times`. */
export function multiple(ratio: number): string {
  if (Math.abs(ratio - 0.5) < 0.03) return 'half';
  if (Math.abs(ratio - 2) < 0.1) return 'twice';
  return `${Number(ratio.toPrecision(2)).toLocaleString('en-US')} times`;
}

export interface Notation {
  readonly digits: number;
  readonly signed?: boolean;
  /** Ends of the interval get more digits where rounding would put them on one of these. */
  readonly marks?: readonly (number | null | undefined)[];
}

/** Such as `0.512 (0.501 to 0.523)`. */
export function withInterval(
  { value, low, high }: Interval,
  { digits, signed, marks = [] }: Notation,
): string {
  const blurs = (places: number): boolean =>
    marks.some(
      (mark) =>
        typeof mark === 'number' &&
        [low, high].some((end) => end !== mark && fixed(end, places) === fixed(mark, places)),
    );
  let places = digits;
  while (places < MOST_DIGITS && blurs(places)) places++;
  const [middle, from, to] = [value, low, high].map((each) => fixed(each, places, signed));
  return `${middle} (${from} to ${to})`;
}

/** 1 if the whole interval lies above `mark`, −1 if below, and otherwise 0. */
export function sideOf({ low, high }: Interval, mark: number): -1 | 0 | 1 {
  return low > mark ? 1 : high < mark ? -1 : 0;
}

/** What to advise where `games` were too few. Four times as many halve an interval. */
export const moreGames = (games: number): number => Math.max(100, 4 * games);

export function unfinished(folder: string, file: string, advice = ''): InputError {
  return new InputError(
    `${folder} has no ${file}, so its run has not finished. Let it end, or go on with it by --resume.${advice}`,
  );
}
