/** Which moves the player on turn has, as a set of `Option` bits. */
import type { Move } from '../../core/game.js';
import { Kind, Option, Turn, turnCounts } from './layout.js';
import type { Rules } from './rules.js';

const NAMED: Readonly<Record<number, Move>> = {
  [Option.End]: Kind.End,
  [Option.Draw]: Kind.Draw,
  [Option.Flip]: Kind.Flip,
  [Option.Take]: Kind.Take,
};

export const MOVE_OF_OPTION: Int32Array = new Int32Array(32).map(
  (_, bit) => NAMED[bit] ?? (bit < Option.Cover ? Kind.Place : Kind.Cover) | (bit & Kind.ArgumentMask),
);

/** For each turn's word, the options that the turn's counts leave open. */
export function optionsByTurn({ maxPlace, flipLimit, panels }: Rules): Int32Array {
  return new Int32Array(Turn.Words).map((_, turn) => {
    const { drawn, placed, flipped } = turnCounts(turn);
    const flips = flipLimit === 'placed' || placed === 0 ? placed : panels;
    const place = flipped === 0 && placed < maxPlace ? Option.AnyPlace : 0;
    const draw = drawn === 0 && placed === 0 ? 1 << Option.Draw : 0;
    return place | draw | (flipped < flips ? 1 << Option.Flip : 0) | (1 << Option.End);
  });
}

/** The seat at `index` among those other than `seat`. */
export const rivalOf = (seat: number, index: number): number => index + ((seat - index - 1) >>> 31);
