/** Poker for a network: the mover's cards and every bet so far. */
import type { Features } from '../../core/features.js';
import type { MoveBuffer } from '../../core/game.js';
import { Action, type Spot } from './betting.js';
import { At, NO_CARD, type Setup, type State } from './engine.js';

/** A move folds, keeps the stakes level, or raises them. */
const KINDS = 3;

export function pokerFeatures(setup: Setup, spotOf: (state: State) => Spot): Features<State> {
  const { cardNames, suits, bets, cap } = setup;
  const ranks = cardNames.length / suits;
  // A holding is the mover's rank, with no board or with a board of each rank.
  const holdings = ranks * (bets.length > 1 ? 1 + ranks : 1);
  // A turn is told by the bets of its round, and by whether that began with a check.
  const turns = 2 * (cap + 1);
  const longestRound = cap + 2;
  const moveSize = KINDS * holdings * (1 + turns);
  const holdingOf = (state: State): number => {
    const board = state[At.Board] === NO_CARD ? 0 : 1 + Math.floor(state[At.Board] / suits);
    return ranks * board + Math.floor(state[At.Hole + spotOf(state).mover] / suits);
  };
  return {
    version: 1,
    positionSize: holdings + 2 * longestRound * bets.length,
    moveSize,
    position(state: State, out: Float32Array): void {
      out[holdingOf(state)] = 1;
      for (const [round, moves] of spotOf(state).rounds.entries()) {
        for (const [turn, move] of moves.entries())
          out[holdings + 2 * (longestRound * round + turn) + +(move >= Action.Bet)] = 1;
      }
    },
    /** Its kind with this holding, and the same at this turn. */
    moves(state: State, moves: MoveBuffer, count: number, out: Float32Array): void {
      const round = spotOf(state).rounds.at(-1) ?? [];
      const turn = 2 * round.filter((move) => move >= Action.Bet).length + +(round[0] === Action.Check);
      for (let index = 0; index < count; index++) {
        const at = index * moveSize + KINDS * holdingOf(state) + ((moves[index] + 1) >> 1);
        out[at] = out[at + KINDS * holdings * (1 + turn)] = 2;
      }
    },
  };
}
