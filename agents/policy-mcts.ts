import { type Agent, defineAgent, loadAdvisor } from 'deckhand/agent';
import { MODEL_OPTION } from './policy.js';
import { NetworkGuide } from './search/network-guide.js';
import { BUDGET_OPTIONS, Search } from './search/search.js';

export default defineAgent({
  summary: 'The search of mcts, with a trained network to propose moves and judge positions.',
  version: 1,
  options: {
    model: MODEL_OPTION,
    ...BUDGET_OPTIONS,
    iterations: { ...BUDGET_OPTIONS.iterations, default: 500 },
  },
  load: (context) => loadAdvisor(context, context.options.model),
  create: ({ game, options, random, loaded }): Agent =>
    new Search(game, options, random, new NetworkGuide(game, loaded, random)).asAgent(),
});
