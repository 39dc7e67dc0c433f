/**
 * Information-set MCTS (Cowling, Powley and Whitehouse, 2012) with a node for each thing that a mover may
 * have seen, PUCT below the root and a race at it. All that it knows of a game comes from `game.strategy`.
 */
import { type Agent, defineAgent, type Move, type MoveOpinion, type View } from 'deckhand/agent';
import { Search } from './search/search.js';

export default defineAgent({
  summary:
    'The strongest search without a network: move priors, evaluation, and a race between the best moves.',
  version: 1,
  options: {
    iterations: {
      type: 'integer',
      default: 3000,
      min: 1,
      max: 1_000_000,
      summary: 'For a move; a clear choice takes fewer',
    },
    ms: {
      type: 'number',
      default: 0,
      min: 0,
      max: 3_600_000,
      summary: 'Milliseconds for a move, in place of iterations; not reproducible',
    },
  },
  create({ game, options, random }): Agent {
    const search = new Search(game, options, random);
    return {
      chooseMove: (view: View): Move => (view.moveCount === 1 ? view.moveAt(0) : search.choose(view)),
      analyze: (view: View, only?: readonly Move[]): MoveOpinion[] =>
        only ? search.compare(view, only) : search.analyze(view),
    };
  },
});
