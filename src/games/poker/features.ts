/** Poker for a network: the mover's cards and every bet so far. Both games have three ranks. */
import type { Features } from '../../core/features.js';
import type { MoveBuffer } from '../../core/game.js';
import { Action, type Spot } from './betting.js';
import { At, NO_CARD, type State } from './engine.js';

/** The mover's rank, with no board or with one of three ranks. */
const HOLDINGS = 3 * 4;
/** A seat moves after nothing, a check, a bet, check-bet, bet-raise or check-bet-raise, in either round. */
const TURNS = 2 * 6;

const enum Position {
  Holding = 0,
  Pair = Holding + 12,
  /** For each round and each of its four moves: it was a check or call, it was a bet or raise. */
  Betting,
  Size = Betting + 2 * 4 * 2,
}

/** A move folds, keeps the stakes level or raises them, with some holding at some turn. */
const MOVE_SIZE = 3 * HOLDINGS * (1 + TURNS / 2);

export function pokerFeatures(suits: number, spotOf: (state: State) => Spot): Features<State> {
  const rankOf = (card: number): number => Math.floor(card / suits);
  const holdingOf = (state: State): number => {
    const board = state[At.Board] === NO_CARD ? 0 : 1 + rankOf(state[At.Board]);
    return 3 * board + rankOf(state[At.Hole + spotOf(state).mover]);
  };
  return {
    version: 1,
    positionSize: Position.Size,
    moveSize: MOVE_SIZE,
    position(state: State, out: Float32Array): void {
      const holding = holdingOf(state);
      out[Position.Holding + holding] = 1;
      out[Position.Pair] = +(Math.floor(holding / 3) === 1 + (holding % 3));
      for (const [round, moves] of spotOf(state).rounds.entries()) {
        for (const [turn, move] of moves.entries())
          out[Position.Betting + 8 * round + 2 * turn + +(move >= Action.Bet)] = 1;
      }
    },
    moves(state: State, moves: MoveBuffer, count: number, out: Float32Array): void {
      const round = spotOf(state).rounds.at(-1) ?? [];
      const turn = 2 * round.filter((move) => move >= Action.Bet).length + +(round[0] === Action.Check);
      for (let index = 0; index < count; index++) {
        const kind = (moves[index] + 1) >> 1;
        const at = index * MOVE_SIZE + 3 * holdingOf(state) + kind;
        out[at] = out[at + 3 * HOLDINGS * (1 + turn)] = 1;
      }
    },
  };
}
