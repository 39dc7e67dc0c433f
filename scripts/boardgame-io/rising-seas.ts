/** Rising Seas under its default rules, for boardgame.io. The island's geometry is the template's. */
import { RANK_NAMES } from '../../src/game.js';
import { cellName, dealTable, strandedCells, traceShore } from '../../templates/rising-seas.js';
import type { Match } from './library.js';

const CHAIN_LENGTH = 4;
const IDLE_LIMIT = 30;

/** A card is its rank, from 1 for an ace. Nothing is hidden: the bot needs the whole state. */
export interface State {
  table: (number | null)[];
  shore: number[];
  hands: number[][];
  communal: number[];
  scores: number[];
  idleMoves: number;
  passes: number;
}

export interface Choice {
  move: 'swap' | 'exchange' | 'pass';
  args: number[];
}

type Context = Match<State>;

function chainThrough(table: State['table'], shore: number[], cell: number): number[] {
  const chain = [cell];
  const start = shore.indexOf(cell);
  for (const direction of [1, -1]) {
    let previous = Number(table[cell]);
    for (let distance = 1; chain.length < shore.length; distance++) {
      const next = shore[(start + direction * distance + shore.length) % shore.length];
      const rank = Number(table[next]);
      const gap = Math.abs(rank - previous);
      if (gap > 1 && gap < 12) break;
      chain.push(next);
      previous = rank;
    }
  }
  return chain;
}

function trade({ G, ctx }: Context, rank: number, place: (number | null)[], at: number): void {
  const hand = G.hands[Number(ctx.currentPlayer)];
  hand[hand.indexOf(rank)] = Number(place[at]);
  place[at] = rank;
  G.idleMoves++;
  G.passes = 0;
}

function swap(context: Context, rank: number, cell: number): void {
  const { G, ctx } = context;
  trade(context, rank, G.table, cell);
  const chain = chainThrough(G.table, G.shore, cell);
  if (chain.length < CHAIN_LENGTH) return;
  // On an ordinary array, since every read of G goes through a proxy.
  const table = G.table.map((card, at) => (chain.includes(at) ? null : card));
  const stranded = strandedCells(table);
  for (const at of stranded) table[at] = null;
  G.table = table;
  G.shore = traceShore(table);
  G.scores[Number(ctx.currentPlayer)] += chain.length + stranded.length;
  G.idleMoves = 0;
}

export function enumerate({ hands, shore, communal }: State, ctx: Context['ctx']): Choice[] {
  const choices: Choice[] = [{ move: 'pass', args: [] }];
  for (const rank of new Set(hands[Number(ctx.currentPlayer)])) {
    for (const cell of shore) choices.push({ move: 'swap', args: [rank, cell] });
    for (const other of new Set(communal)) choices.push({ move: 'exchange', args: [rank, other] });
  }
  return choices;
}

export function notationOf({ move, args: [rank, target] }: Choice): string {
  if (move === 'pass') return move;
  return RANK_NAMES[rank - 1] + (move === 'swap' ? `@${cellName(target)}` : `x${RANK_NAMES[target - 1]}`);
}

export const game = {
  name: 'rising-seas',
  disableUndo: true,
  turn: { maxMoves: 1 },
  setup(_context: unknown, deck: number[]): State {
    const cards = [...deck];
    const table = dealTable(cards, 5);
    const hands = [cards.splice(0, 2), cards.splice(0, 2)];
    return {
      table,
      shore: traceShore(table),
      hands,
      communal: cards,
      scores: [0, 0],
      idleMoves: 0,
      passes: 0,
    };
  },
  moves: {
    swap,
    exchange(context: Context, rank: number, other: number): void {
      trade(context, rank, context.G.communal, context.G.communal.indexOf(other));
    },
    pass({ G }: Context): void {
      G.idleMoves++;
      G.passes++;
    },
  },
  endIf({ G: { shore, passes, idleMoves, scores } }: Context): Context['ctx']['gameover'] {
    if (shore.length > 0 && passes < 2 && idleMoves < IDLE_LIMIT) return undefined;
    return scores[0] === scores[1] ? { draw: true } : { winner: scores[0] > scores[1] ? '0' : '1' };
  },
};
