/** Flat Monte Carlo search, for any game: try each move in sampled worlds, and finish them at random. */
import { defineAgent, type Move, playOut, type View } from 'deckhand/agent';

export default defineAgent({
  options: { samples: { type: 'integer', default: 20, min: 1, summary: 'Playouts for each move' } },
  create: ({ game, seat, options, random }) => ({
    chooseMove(view: View): Move {
      const moves = view.legalMoves;
      if (moves.length === 1) return moves[0];
      const totals = moves.map(() => 0);
      const world = game.newState();
      const trial = game.newState();
      for (let sample = 0; sample < options.samples; sample++) {
        // Every move meets the same hidden cards, so that luck cancels.
        view.sample(random, world);
        for (const [index, move] of moves.entries()) {
          game.copy(world, trial);
          game.apply(trial, move);
          playOut(game, trial, random);
          totals[index] += game.reward(trial, seat);
        }
      }
      return moves[totals.indexOf(Math.max(...totals))];
    },
  }),
});
