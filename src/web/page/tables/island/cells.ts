import type { RisingSeasPreview } from '../../../../games/rising-seas/commentary.js';
import type { IslandProps } from './types.js';

export const COLUMNS = 'abcdefg';

export function placeOf(cell: string): { column: number; row: number } {
  return { column: COLUMNS.indexOf(cell[0]), row: Number(cell[1]) - 1 };
}

/** The cells that hold a card, with its rank, or null if it is face down. */
export function cardsOf(table: readonly string[]): Map<string, string | null> {
  const symbols = table.flatMap((row, at) =>
    [...row].map((symbol, column) => [`${COLUMNS[column]}${at + 1}`, symbol]),
  );
  return new Map(
    symbols
      .filter(([, symbol]) => symbol !== '.')
      .map(([cell, symbol]) => [cell, symbol === '#' ? null : symbol]),
  );
}

export interface Departure {
  readonly cell: string;
  readonly rank: string | null;
  readonly fate: 'captured' | 'stranded' | 'cascade';
}

/** The cards that the last move took off the table. */
export function departures({ frame, before, last }: IslandProps): Departure[] {
  if (!before || !last) return [];
  const remaining = cardsOf(frame.observation.table);
  const preview = last.preview as RisingSeasPreview | undefined;
  const fateOf = (cell: string): Departure['fate'] =>
    preview?.chain.includes(cell) ? 'captured' : preview?.stranded.includes(cell) ? 'stranded' : 'cascade';
  return [...cardsOf(before.observation.table)]
    .filter(([cell]) => !remaining.has(cell))
    .map(([cell, rank]) => ({
      cell,
      rank: last.move.endsWith(`@${cell}`) ? last.move[0] : (rank ?? before.secrets?.faceDown[cell] ?? null),
      fate: fateOf(cell),
    }));
}
