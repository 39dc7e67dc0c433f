import { type Agent, defineAgent, loadAdvisor, type Move, type MoveOpinion, type View } from 'deckhand/agent';

export const MODEL_OPTION = {
  type: 'file',
  default: '',
  summary: "A model's folder. Default: the one shipped for the game",
} as const;

export default defineAgent({
  summary: 'A trained network alone, without search.',
  version: 1,
  options: {
    model: MODEL_OPTION,
    play: {
      type: 'choice',
      default: 'auto',
      choices: ['auto', 'best', 'sample'],
      summary: 'Its likeliest move, or one drawn by its probabilities; auto draws in games of bluffing',
    },
  },
  load: (context) => loadAdvisor(context, context.options.model),
  create({ game, loaded: advisor, options: { play }, random }): Agent {
    const samples = play === 'auto' ? game.features?.bluffs !== false : play === 'sample';
    const logitsOf = (view: View): Float64Array => advisor.logits.subarray(0, advisor.rate(view.state));
    const probabilities = (view: View): number[] => {
      if (view.moveCount === 1) return [1];
      const logits = logitsOf(view);
      const top = Math.max(...logits);
      // Moves with the same features tie, and share the chance.
      const weights = Array.from(logits, (logit) => (samples ? Math.exp(logit - top) : +(logit === top)));
      const sum = weights.reduce((total, weight) => total + weight);
      return weights.map((weight) => weight / sum);
    };
    return {
      probabilities,
      chooseMove: (view: View): Move =>
        view.moveAt(view.moveCount === 1 ? 0 : random.weighted(probabilities(view))),
      analyze(view: View, only: readonly Move[] = view.legalMoves): MoveOpinion[] {
        const logits = logitsOf(view);
        const logitOf = (move: Move): number => logits[advisor.moves.indexOf(move)];
        return only.toSorted((one, other) => logitOf(other) - logitOf(one)).map((move) => ({ move }));
      },
    };
  },
});
