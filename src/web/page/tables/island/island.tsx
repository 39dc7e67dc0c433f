import type { CSSProperties, VNode } from 'preact';
import { Card } from '../../parts/card.js';
import { classes, rankText } from '../../words.js';
import { COLUMNS, cardsOf, departures, placeOf } from './cells.js';
import { Land } from './land.js';
import type { IslandProps } from './types.js';
import type { Swap } from './use-swap.js';

function gridPlace(cell: string): CSSProperties {
  const { column, row } = placeOf(cell);
  return { gridArea: `${row + 1} / ${column + 1}` };
}

export function Island({ table, swap }: { table: IslandProps; swap: Swap }): VNode {
  const { facts, frame, before, last, suggested } = table;
  const { observation, previews, secrets } = frame;
  const side = observation.table.length;
  const cards = cardsOf(observation.table);
  const shore = observation.shore.map(({ cell }) => cell);
  const atLeast = facts.rules.cascade ? '≥' : '+';
  const earlier = before && cardsOf(before.observation.table);
  const preview = swap.aim ? previews[`${swap.rank}${swap.aim}`] : undefined;
  const marks = (cell: string): Record<string, unknown> => ({
    cell: true,
    chained: preview?.chain.includes(cell),
    doomed: preview?.stranded.includes(cell),
  });
  const lines = [...observation.table.keys()];
  return (
    <div class={classes({ isle: true, capturing: preview?.captures })} style={{ '--side': side }}>
      <div class="columns" aria-hidden="true">
        {lines.map((at) => (
          <span key={at}>{COLUMNS[at]}</span>
        ))}
      </div>
      <div class="rows" aria-hidden="true">
        {lines.map((at) => (
          <span key={at}>{at + 1}</span>
        ))}
      </div>
      <section class="grid" aria-label="The island">
        <Land side={side} cells={[...cards.keys()]} shore={shore} chain={preview?.chain ?? []} />
        {/* A flooded island has no shore, but its last cards stay. */}
        {[...cards].map(
          ([cell, rank]) =>
            !shore.includes(cell) && (
              <div
                key={cell}
                class={classes(marks(cell))}
                style={gridPlace(cell)}
                aria-hidden={!secrets && !rank}
              >
                <Card rank={rank ?? secrets?.faceDown[cell] ?? null} emblem="drop" faceDown={!rank} plain />
              </div>
            ),
        )}
        {observation.shore.map(({ cell, rank }, at) => {
          const move = `${swap.rank}@${cell}`;
          const gain = previews[move]?.captures ? previews[move].scores : 0;
          const changed = last?.move.endsWith(`@${cell}`) || earlier?.get(cell) === null;
          return (
            <button
              key={`shore ${cell}`}
              type="button"
              class={classes({ ...marks(cell), shore: true, changed, suggested: move === suggested })}
              style={gridPlace(cell)}
              tabIndex={at === 0 ? 0 : -1}
              aria-label={`${cell}: ${rankText(rank)}${gain ? `, scores ${facts.rules.cascade ? 'at least ' : ''}${gain}` : ''}`}
              {...swap.target(`@${cell}`)}
            >
              <Card rank={swap.aim === `@${cell}` ? (swap.rank ?? rank) : rank} emblem="drop" plain />
              {gain > 0 && (
                <span class="gain">
                  {atLeast}
                  {gain}
                </span>
              )}
            </button>
          );
        })}
        {departures(table).map(({ cell, rank, fate }) => (
          <div key={`gone ${cell}`} class={`cell gone ${fate}`} style={gridPlace(cell)} aria-hidden="true">
            <Card rank={rank} emblem="drop" plain />
            <span class="fate">{fate}</span>
          </div>
        ))}
      </section>
    </div>
  );
}
