/** What an experiment file may hold. */
import { z } from 'zod';
import { MAX_AGENTS, NUMBERS } from '../settings.js';
import { choice, flag, isMap, number, settings, text, values } from './fields.js';
import { foldKey } from './source.js';

export const EXPERIMENT_FORMAT = 1;

const AGENT = 'an agent such as plain-mcts:iterations=200';
const AGENTS = `a list of 1 to ${MAX_AGENTS} agents such as [greedy, plain-mcts]`;
const BOUNDS = 'two Elo bounds such as [0, 10]';
const ANY_NUMBER = number({ type: 'number', default: 0 });

const agentParts = {
  name: text('a name').optional().describe('Its name in the results.'),
  agent: text(AGENT).describe('A built-in agent, a .ts or .js file, or exec:COMMAND.'),
  options: values('{iterations: 200}').optional().describe('See `deckhand agents`.'),
};

/** YAML reads `exec: python3 bot.py` and `plain-mcts: c=1` as maps, for the space after the colon. */
function rejoined(given: unknown): unknown {
  const [[key, value] = ['', null], ...others] = isMap(given) ? Object.entries(given) : [];
  if (typeof value !== 'string' || others.length > 0 || Object.hasOwn(agentParts, foldKey(key))) return given;
  return /(^|=)exec$/.test(key) || /^[\w-]+=/.test(value) ? `${key}:${value}` : given;
}

const agent = z.preprocess(rejoined, z.union([text(AGENT), settings(agentParts, AGENT)], AGENT));

export type AgentEntry = z.output<typeof agent>;

const sprt = z.preprocess(
  (given) => (typeof given === 'string' && given.split(',').length === 2 ? given.split(',') : given),
  z.union(
    [
      settings(
        {
          elo0: ANY_NUMBER.describe("The first agent's lead under H0."),
          elo1: ANY_NUMBER.describe("The first agent's lead under H1."),
          model: choice('logistic', 'normalized').optional().describe('Default: logistic.'),
          alpha: ANY_NUMBER.optional().describe('The risk of a false H1. Default: 0.05.'),
          beta: ANY_NUMBER.optional().describe('The risk of a false H0. Default: 0.05.'),
        },
        BOUNDS,
      ),
      z.array(ANY_NUMBER, BOUNDS).length(2, BOUNDS),
      z.string(BOUNDS).regex(/^[^,]+,[^,]+$/, BOUNDS),
    ],
    BOUNDS,
  ),
);

const format = number({ type: 'integer', default: 1, min: 1, max: EXPERIMENT_FORMAT });

/** The keys of every kind of experiment. */
const common = {
  $schema: z.string('a path').optional().describe('The path of this schema, for editors.'),
  format: format.optional().describe('The version of this file format.'),
  description: z.string('text').optional().describe('What the experiment is for.'),
  game: text('a game such as rising-seas').describe('A name from `deckhand games`.'),
  rules: values('{komi: 0.5}').optional().describe('Rules that differ from the defaults.'),
  seed: number(NUMBERS.seed).optional().describe('Decides every deal. Default: 1.'),
  workers: number(NUMBERS.workers).optional().describe('Threads. Default: all cores.'),
  out: text('a folder').optional().describe("The folder to write, from this file's folder."),
};

const moveTimeout = number(NUMBERS.moveTimeout).optional().describe('Seconds for a move. Default: 30.');

const tournament = settings(
  {
    kind: choice('tournament').default('tournament').describe('A seeded round robin.'),
    ...common,
    agents: z
      .array(agent, AGENTS)
      .min(1, AGENTS)
      .max(MAX_AGENTS, AGENTS)
      .describe('Each as [label=]kind[:option=value,…], or as a map of name, agent and options.'),
    games: number(NUMBERS.games).optional().describe('Games a matchup, rounded up to whole rotations.'),
    records: flag.optional().describe('Write every game to records.jsonl.'),
    gauntlet: flag.optional().describe('Play only the first agent against the rest.'),
    sprt: sprt.optional().describe('Stop once it is clear by which of two Elo bounds the first agent leads.'),
    moveTimeout,
  },
  'a map of settings',
);

const amount = (type: 'number' | 'integer'): z.ZodType<number> => number({ type, default: 0, min: 0 });

const training = settings(
  {
    kind: choice('training').describe('Train a policy network by self-play.'),
    ...common,
    minutes: amount('number').optional().describe('The budget: one of minutes, hours and updates.'),
    hours: amount('number').optional().describe('The budget, in hours.'),
    updates: amount('integer').optional().describe('The budget, in updates, which is reproducible.'),
    from: text("a model's folder").optional().describe('A model to start from, or shipped.'),
    against: z
      .union([agent, z.array(agent)], `${AGENT}, or a list of them`)
      .optional()
      .describe('One agent to learn a best response to, or several to mix with self-play.'),
    rulers: z.array(agent, 'a list of agents such as [greedy]').optional().describe('Agents to measure by.'),
    recipe: values('{learningRate: 0.001}').optional().describe('See docs/training.md.'),
  },
  'a map of settings',
);

const RANGE = 'a list of values, or a range such as 0..4:0.5';
const scalar = z.union([z.string(), z.number(), z.boolean()], RANGE);
const ranges = z.record(
  z.string(),
  z.union([z.array(scalar, RANGE), scalar], RANGE),
  'a map such as {komi: [0, 1, 2]}',
);
const player = agent.optional().describe('Who plays. Default: heuristic.');
const LADDER = 'true, or a list of budgets such as [100, 1000]';

const balance = settings(
  {
    kind: choice('balance').default('balance').describe('Measure rule variants by self-play.'),
    ...common,
    agent: player,
    vary: ranges.optional().describe('The values of each rule. Every combination is played.'),
    games: number(NUMBERS.games).optional().describe('Games a variant. Default: 1000.'),
    skill: z
      .union([z.array(amount('integer'), LADDER), flag, z.string()], LADDER)
      .optional()
      .describe('Also play a ladder of budgets.'),
    luck: flag.optional().describe('Also play each deal twice, to see how much it decides.'),
    moveTimeout,
  },
  'a map of settings',
);

const bound = z.union([z.number(), z.string()], 'a number or a percentage').optional();

const target = settings(
  {
    metric: text('a metric such as draw_rate').describe('A name from docs/balance.md.'),
    agent: agent.optional().describe("Whose games are measured. Default: the tuning's agent."),
    min: bound.describe('The least that will do.'),
    max: bound.describe('The most that will do.'),
    near: bound.describe('The ideal, with within.'),
    within: bound.describe('How far from near will do.'),
    weight: amount('number').optional().describe('What missing it costs. Default: 1.'),
  },
  'a target such as {metric: draw_rate, max: 0.1}',
);

const tuning = settings(
  {
    kind: choice('tuning')
      .default('tuning')
      .describe("Search for better rules, or for an agent's best options."),
    ...common,
    agent: player,
    vary: ranges.optional().describe('The rules to tune, each with its values.'),
    targets: z.array(target, 'a list of targets').optional().describe('What the rules should achieve.'),
    changeCost: amount('number').optional().describe('What each changed rule costs. Default: 0.1.'),
    options: ranges.optional().describe("The agent's options to tune for strength, each with its values."),
    against: agent.optional().describe('The opponent, when options are tuned. Default: the agent as it is.'),
    games: amount('integer').optional().describe('The games of the whole search. Default: 20000.'),
    confirm: amount('integer').optional().describe('Games on fresh deals for each finalist. Default: 4000.'),
    finalists: amount('integer').optional().describe('How many are confirmed. Default: 3.'),
    moveTimeout,
  },
  'a map of settings',
);

/** The schema of each kind of experiment. */
export const KINDS = { tournament, training, balance, tuning };

export type BalanceExperiment = z.output<typeof balance>;
export type TuningExperiment = z.output<typeof tuning>;
export type TournamentExperiment = z.output<typeof tournament>;
export type TrainingExperiment = z.output<typeof training>;
export type Experiment = z.output<(typeof KINDS)[keyof typeof KINDS]>;

/** The content of experiments/experiment.schema.json. Editors know draft 7 best. */
export function jsonSchema(): object {
  const schema = z.union(Object.values(KINDS)).meta({ title: 'Deckhand experiment' });
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
}
