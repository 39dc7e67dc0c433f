import { parseCard, RANK_NAMES } from '../../core/cards.js';
import type { Move } from '../../core/game.js';
import { MoveCode, playedRank } from './layout.js';

export const COLUMNS = 'abcdefg';

export function cellName(cell: number): string {
  return `${COLUMNS[cell & 7]}${(cell >> 3) + 1}`;
}

export function formatMove(move: Move): string {
  if (move === MoveCode.Pass) return 'pass';
  const played = RANK_NAMES[playedRank(move)];
  const target = move & MoveCode.TargetMask;
  return move < MoveCode.Exchange ? `${played}@${cellName(target)}` : `${played}x${RANK_NAMES[target]}`;
}

export function parseMove(text: string): Move | undefined {
  const typed = text.toLowerCase().replace(/\s+/g, '');
  if (typed === 'pass') return MoveCode.Pass;
  const [, card = '', column, row, other = ''] =
    /^(.{1,4}?)(?:@([a-g])([1-7])|[x×](.{1,4}))$/.exec(typed) ?? [];
  const played = parseCard(card);
  if (played === undefined) return undefined;
  const move = played << MoveCode.RankShift;
  if (column) return move | (8 * (Number(row) - 1) + COLUMNS.indexOf(column));
  const taken = parseCard(other);
  return taken === undefined ? undefined : MoveCode.Exchange | move | taken;
}
