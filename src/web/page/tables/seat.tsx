import type { VNode } from 'preact';
import { classes } from '../words.js';
import type { TableProps } from './props.js';

export function SeatName({
  table,
  seat,
  detail,
}: {
  table: TableProps;
  seat: number;
  detail: string;
}): VNode {
  const isToMove = table.frame.toMove === seat;
  const thinking = isToMove && table.isLive && seat !== table.near && table.status === undefined;
  return (
    <h2
      class={classes({ 'seat-name': true, [`seat-${seat}`]: true, 'to-move': isToMove, thinking })}
      data-seat={seat}
    >
      <span class="name" title={table.facts.names[seat]}>
        {table.facts.names[seat]}
      </span>
      <span class="detail">{detail}</span>
    </h2>
  );
}

/** The cards that are known, then backs for the rest. */
export function heldCards(known: readonly string[], size: number): (string | null)[] {
  return Array.from({ length: size }, (_, at) => known[at] ?? null);
}

/** For each card, whether `before` lacked it. */
export function newcomers(cards: readonly string[], before: readonly string[] = cards): boolean[] {
  const copies = (among: readonly string[], rank: string): number =>
    among.filter((each) => each === rank).length;
  return cards.map((rank, at) => copies(cards.slice(0, at + 1), rank) > copies(before, rank));
}
