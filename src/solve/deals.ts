/** Whether a game is of a kind and a size to solve. */
import type { Deal } from '../core/chance.js';
import { InputError } from '../core/errors.js';
import { type Card, GAME_OVER, type Variant } from '../core/game.js';
import { listMoves } from '../core/play.js';
import { Branches } from './branches.js';

export const LIMITS = { deals: 100_000, nodes: 1_000_000, informationSets: 100_000, moves: 200 } as const;
export const ROUNDING = 1e-9;

export interface WeightedDeal extends Deal {
  readonly probability: number;
}

export function unsolvable({ definition }: Variant, reason: string): InputError {
  return new InputError(`${definition.name} cannot be solved exactly: ${reason}.`);
}

export function tooLarge(variant: Variant, limit: number, what: string): InputError {
  return unsolvable(variant, `it is over the limit of ${limit.toLocaleString('en-US')} ${what}`);
}

const inOrder = (deck: readonly Card[]): string => Int32Array.from(deck).sort().join();

function listDeals(variant: Variant): WeightedDeal[] {
  const { game } = variant;
  if (game.deals === undefined) {
    throw unsolvable(
      variant,
      'only a game small enough to list its deals() can be. Rate its agents with `deckhand tournament`',
    );
  }
  if (game.players !== 2) throw unsolvable(variant, `it has ${game.players} seats here, and solving needs 2`);
  const deals: WeightedDeal[] = [];
  for (const { deck, probability } of game.deals()) {
    // A copy, in case the game yields one array again and again.
    if (deals.push({ deck: Array.from(deck), probability }) > LIMITS.deals)
      throw tooLarge(variant, LIMITS.deals, 'deals');
  }
  const whole = inOrder(game.deck);
  let total = 0;
  for (const { deck, probability } of deals) {
    if (inOrder(deck) !== whole) throw unsolvable(variant, 'each of its deals() must hold the whole deck');
    if (!(probability >= 0)) throw unsolvable(variant, `one of its deals() has probability ${probability}`);
    total += probability;
  }
  if (!(Math.abs(total - 1) < ROUNDING))
    throw unsolvable(variant, `the probabilities of its deals() add up to ${total}, not 1`);
  return deals.filter(({ probability }) => probability > 0);
}

/** The game's deals. Its nodes are counted first, which is much quicker than building a tree too large. */
export function solvableDeals(variant: Variant): WeightedDeal[] {
  const { game } = variant;
  const deals = listDeals(variant);
  const branches = new Branches(game);
  let nodes = 0;
  const count = (state: unknown, depth: number): void => {
    if (++nodes > LIMITS.nodes) throw tooLarge(variant, LIMITS.nodes, 'nodes');
    if (depth > LIMITS.moves) throw tooLarge(variant, LIMITS.moves, 'moves in a game');
    if (game.toMove(state) === GAME_OVER) return;
    for (const move of listMoves(game, state))
      branches.after(state, move, depth + 1, (next) => count(next, depth + 1));
  };
  for (const { deck } of deals) branches.dealt(deck, (state) => count(state, 0));
  return deals;
}
