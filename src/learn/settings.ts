/** What a training run is asked to do, and checking it. */

import { InputError, quote } from '../core/errors.js';
import {
  type ParameterSet,
  readValue,
  resolveValues,
  type Value,
  type ValuesOf,
} from '../core/parameters.js';
import { type AgentSpec, parseAgentSpec } from '../loading/agent-spec.js';
import { MAX_WIDTH, WIDTH_STEP } from '../net/shape.js';
import { NUMBERS } from '../runs/settings.js';

export const BACKENDS = ['native', 'wasm'] as const;
export type Backend = (typeof BACKENDS)[number];

const WIDTHS = { type: 'integer', min: WIDTH_STEP, max: MAX_WIDTH, step: WIDTH_STEP } as const;
const SHARE = { type: 'number', min: 0, max: 1 } as const;

export const RECIPE = {
  width: { ...WIDTHS, default: 128, summary: 'Units that read the position' },
  moveWidth: { ...WIDTHS, default: 32, summary: 'Units that read each move' },
  decisions: {
    type: 'integer',
    default: 8192,
    min: 16,
    max: 65_536,
    summary: 'Played for each update, at least',
  },
  steps: { type: 'integer', default: 16, min: 1, max: 1024, summary: 'Gradient steps in a pass over them' },
  epochs: { type: 'integer', default: 1, min: 1, max: 100, summary: 'Passes over them' },
  learningRate: { type: 'number', default: 0.0015, min: 0, summary: "Adam's, until the cooldown" },
  entropy: {
    type: 'number',
    default: 0.03,
    min: 0,
    max: 10,
    summary: 'The entropy bonus, until the cooldown',
  },
  finalEntropy: { type: 'number', default: 0.003, min: 0, max: 10, summary: 'The entropy bonus at the end' },
  momentum: { type: 'number', default: 0.9, min: 0, max: 0.999, summary: "Adam's first decay" },
  magnet: {
    type: 'number',
    default: 0,
    min: 0,
    max: 100,
    summary: 'The pull towards a running mean of the weights',
  },
  barrier: {
    type: 'number',
    default: 0,
    min: 0,
    max: 100,
    summary: 'The pull on unlikely moves, as a multiple of the entropy bonus',
  },
  cooldown: { ...SHARE, default: 0.5, summary: 'The share of the budget over which both fall' },
  averaging: {
    ...SHARE,
    default: 0,
    summary: 'The last share of the cooldown, whose mean weights become the model',
  },
  lambda: {
    ...SHARE,
    default: 0.8,
    summary: "1 credits a move with the game's result, 0 with the next value",
  },
  pastShare: { ...SHARE, default: 0, summary: 'The share of experience gathered against earlier networks' },
  evaluationGames: { type: 'integer', default: 200, min: 2, max: 100_000, summary: 'Against each ruler' },
} as const satisfies ParameterSet;

export type Recipe = ValuesOf<typeof RECIPE>;

/** Defaults for games of bluffing, where plain PPO circles round the equilibrium without settling. */
export const BLUFFING: Partial<Recipe> = {
  width: 64,
  moveWidth: 64,
  decisions: 2048,
  steps: 1,
  learningRate: 0.002,
  momentum: 0,
  entropy: 0.035,
  finalEntropy: 0.002,
  averaging: 0.7,
  lambda: 1,
  magnet: 1,
  barrier: 1,
};

export const BUDGETS = {
  minutes: { type: 'number', default: 10, min: 0.01, max: 600_000 },
  hours: { type: 'number', default: 1, min: 0.001, max: 10_000 },
  updates: { type: 'integer', default: 1000, min: 1, max: 100_000_000 },
} as const satisfies ParameterSet;

export type Budget = { readonly minutes: number } | { readonly updates: number };

const DEFAULT_RULERS = ['greedy', 'plain-mcts'];
const MAX_RULERS = 20;

/** When resuming, any that are left out are the run's own. */
export interface TrainingSettings {
  /** A built-in game's name, or the path of a module. */
  game?: string;
  rules?: Readonly<Record<string, Value>>;
  seed?: number;
  /** The budget is one of these three. It counts all sittings of the run. */
  minutes?: number;
  hours?: number;
  updates?: number;
  /** A model to start from, or `shipped`. */
  from?: string | null;
  /** A frozen agent to learn a best response to, in place of self-play. */
  against?: string | null;
  /** The agents that measure progress. Default: `against`, or else `greedy` and `plain-mcts`. */
  rulers?: readonly string[];
  recipe?: Partial<Record<keyof Recipe, Value>>;
}

export interface CheckedTraining {
  readonly game: string;
  readonly rules: Readonly<Record<string, Value>>;
  readonly seed: number;
  readonly budget: Budget;
  readonly from: string | null;
  readonly against: AgentSpec | null;
  /** With `against`, that comes first. */
  readonly rulers: readonly AgentSpec[];
  readonly recipe: Recipe;
}

export function budgetOf(given: TrainingSettings): Budget | undefined {
  const named = (['minutes', 'hours', 'updates'] as const).filter((unit) => given[unit] !== undefined);
  if (named.length > 1) throw new InputError(`give one budget, not both ${named[0]} and ${named[1]}.`);
  if (named.length === 0) return undefined;
  const [unit] = named;
  const amount = readValue(BUDGETS[unit], given[unit], unit);
  return unit === 'updates' ? { updates: amount } : { minutes: unit === 'hours' ? 60 * amount : amount };
}

export function checkRecipe(given: object = {}): Recipe {
  return resolveValues(RECIPE, given, 'training setting') as Recipe;
}

function checkRulers(texts: readonly string[] | undefined, against: AgentSpec | null): AgentSpec[] {
  const given = texts ?? (against ? [] : DEFAULT_RULERS);
  if (!Array.isArray(given) || given.length > MAX_RULERS || given.some((text) => typeof text !== 'string'))
    throw new InputError(`rulers must be a list of up to ${MAX_RULERS} agents, such as greedy.`);
  const others = given.map(parseAgentSpec).filter(({ text }) => text !== against?.text);
  const rulers = against ? [against, ...others] : others;
  const twice = rulers.find(({ name }, at) => rulers.findIndex((other) => other.name === name) !== at);
  if (twice) throw new InputError(`two rulers are named ${quote(twice.name)}. Give each its own label.`);
  return rulers;
}

/** `defaults` take the place of the recipe's own. */
export function checkTraining(given: TrainingSettings, defaults: Partial<Recipe> = {}): CheckedTraining {
  const { game, rules = {}, seed = NUMBERS.seed.default, from = null } = given;
  if (typeof game !== 'string') throw new InputError('name a game, such as: --game rising-seas');
  const budget = budgetOf(given);
  if (budget === undefined) throw new InputError('give a budget: --minutes M, --hours H or --updates N.');
  if (from === '') throw new InputError("--from needs a model's folder, or the word shipped.");
  const against =
    given.against === undefined || given.against === null ? null : parseAgentSpec(given.against);
  return {
    game,
    rules,
    seed: readValue(NUMBERS.seed, seed, 'seed'),
    budget,
    from,
    against,
    rulers: checkRulers(given.rulers, against),
    recipe: checkRecipe({ ...defaults, ...given.recipe }),
  };
}
