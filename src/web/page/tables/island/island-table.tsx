import type { VNode } from 'preact';
import { Action } from '../../parts/action.js';
import { Card } from '../../parts/card.js';
import { classes, counted, rankText } from '../../words.js';
import { Prompt } from '../prompt.js';
import { heldCards, newcomers, SeatName } from '../seat.js';
import { islandAdvice, islandFacts } from './advice.js';
import { Island } from './island.js';
import type { IslandProps } from './types.js';
import { useShoreKeys } from './use-shore-keys.js';
import { type Swap, useSwap } from './use-swap.js';

interface Props {
  readonly table: IslandProps;
  readonly swap: Swap;
}

function handOf(
  { facts, frame: { observation, secrets } }: IslandProps,
  seat: number,
): readonly (string | null)[] {
  if (secrets) return secrets.hands[seat];
  return seat === observation.seat
    ? observation.hand
    : heldCards(observation.known[seat], Number(facts.rules.handSize));
}

function Pile({
  cards,
  before,
  label,
}: {
  cards: readonly string[];
  before?: readonly string[];
  label: string;
}): VNode {
  const fresh = newcomers(cards, before);
  return (
    <ul class="pile" aria-label={label}>
      {cards.map((rank, at) => (
        <li key={at} class={classes({ fresh: fresh[at] })}>
          {rankText(rank)}
        </li>
      ))}
    </ul>
  );
}

function Seat({ table, swap, seat }: Props & { seat: number }): VNode {
  const { facts, frame, before, near, suggested } = table;
  const { scores, piles } = frame.observation;
  const hand = handOf(table, seat);
  const canChoose = frame.toMove === seat && frame.legal.length > 0;
  return (
    <section class={`seat ${seat === near ? 'near' : 'far'}`}>
      <SeatName table={table} seat={seat} detail={counted(scores[seat], 'point')} />
      <div class="hand">
        {hand.map((rank, at) => {
          const isFirst = rank !== null && hand.indexOf(rank) === at;
          return (
            <button
              key={at}
              type="button"
              class={classes({ held: true, advised: canChoose && isFirst && rank === suggested?.[0] })}
              disabled={!canChoose && (seat !== near || !table.isLive)}
              aria-disabled={!canChoose}
              aria-pressed={canChoose && isFirst && rank === swap.rank}
              aria-keyshortcuts={isFirst ? rank : undefined}
              onClick={() => rank && swap.choose(rank)}
            >
              <Card rank={rank} emblem="drop" />
            </button>
          );
        })}
      </div>
      <Pile
        cards={piles[seat]}
        before={before?.observation.piles[seat]}
        label={`Captured by ${facts.names[seat]}`}
      />
    </section>
  );
}

function Communal({ table: { frame, before, suggested }, swap }: Props): VNode {
  const { communal, sunk } = frame.observation;
  const fresh = newcomers(communal, before?.observation.communal);
  return (
    <section class="communal">
      {communal.length > 0 && <h2>Communal</h2>}
      <div class="hand">
        {communal.map((rank, at) => (
          <button
            key={at}
            type="button"
            class={classes({
              held: true,
              changed: fresh[at],
              aimed: swap.aim === `x${rank}`,
              suggested: suggested === `${swap.rank}x${rank}`,
            })}
            aria-label={`Communal ${rankText(rank)}`}
            aria-keyshortcuts={communal.length > 1 ? 'C' : undefined}
            {...swap.target(`x${rank}`)}
          >
            <Card rank={rank} emblem="drop" />
          </button>
        ))}
      </div>
      {sunk.length > 0 && <h2>Sunk</h2>}
      {sunk.length > 0 && <Pile cards={sunk} before={before?.observation.sunk} label="Sunk" />}
    </section>
  );
}

export function IslandTable(table: IslandProps): VNode {
  const { frame, near, isLive, play, suggested } = table;
  const swap = useSwap(table);
  useShoreKeys(isLive);
  return (
    <div class="table sea">
      <Seat table={table} swap={swap} seat={1 - near} />
      <Seat table={table} swap={swap} seat={near} />
      <div class="stage">
        <Island table={table} swap={swap} />
      </div>
      <Communal table={table} swap={swap} />
      <Prompt table={table} advice={islandAdvice(table, swap)} />
      <div class="actions">
        {isLive && frame.toMove !== null && (
          <Action run={play && (() => play('pass'))} shortcut="P" suggested={suggested === 'pass'}>
            {play && frame.observation.lastMoveWasPass ? 'Pass and end the game' : 'Pass'}
          </Action>
        )}
        <p class="aside">{islandFacts(table)}</p>
      </div>
    </div>
  );
}
