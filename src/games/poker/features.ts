/** Poker for a network: the mover's rank, the board's, and every bet so far. */
import type { Features } from '../../core/features.js';
import type { MoveBuffer } from '../../core/game.js';
import { Action, MOVE_NAMES, type Spot } from './betting.js';
import { At, NO_CARD, type State } from './engine.js';

/** Both games have three ranks, and at most two rounds of four moves. */
const enum Position {
  Hole = 0,
  Board = Hole + 3,
  Pair = Board + 3,
  Seat,
  /** For each round and each move in it: it was a check or call, it was a bet or raise. */
  Betting,
  Size = Betting + 2 * 4 * 2,
}

export function pokerFeatures(suits: number, spotOf: (state: State) => Spot): Features<State> {
  const rankOf = (card: number): number => Math.floor(card / suits);
  return {
    version: 1,
    positionSize: Position.Size,
    moveSize: MOVE_NAMES.length,
    position(state: State, out: Float32Array): void {
      const { mover, rounds } = spotOf(state);
      const hole = rankOf(state[At.Hole + mover]);
      out[Position.Hole + hole] = 1;
      out[Position.Seat] = mover;
      if (state[At.Board] !== NO_CARD) {
        out[Position.Board + rankOf(state[At.Board])] = 1;
        out[Position.Pair] = +(rankOf(state[At.Board]) === hole);
      }
      for (const [round, moves] of rounds.entries()) {
        for (const [turn, move] of moves.entries())
          out[Position.Betting + 8 * round + 2 * turn + +(move >= Action.Bet)] = 1;
      }
    },
    moves(_state: State, moves: MoveBuffer, count: number, out: Float32Array): void {
      for (let index = 0; index < count; index++) out[index * MOVE_NAMES.length + moves[index]] = 1;
    },
  };
}
