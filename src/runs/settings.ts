/** What a tournament is asked to do, and checking it. */
import { availableParallelism } from 'node:os';
import { InputError, quote, unknownName } from '../core/errors.js';
import type { Variant } from '../core/game.js';
import { type ParameterSet, readValue, type Value } from '../core/parameters.js';
import { type AgentSpec, parseAgentSpec } from '../loading/agent-spec.js';
import { checkSprt, type SprtSettings } from '../stats/sprt.js';

export const MAX_AGENTS = 100;
export const MAX_GAMES = 10_000_000;

export const NUMBERS = {
  games: { type: 'integer', default: 1000, min: 1, max: MAX_GAMES },
  seed: { type: 'integer', default: 1, min: 0, max: Number.MAX_SAFE_INTEGER },
  workers: { type: 'integer', default: availableParallelism(), min: 1, max: 1024 },
  moveTimeout: { type: 'number', default: 30, min: 0.01, max: 86_400 },
} as const satisfies ParameterSet;

export function readNumber(name: keyof typeof NUMBERS, given: unknown): number {
  return readValue(NUMBERS[name], given ?? NUMBERS[name].default, name);
}

/** A sequential test stops by itself, so it is given room. */
const SPRT_GAMES = 100_000;

export type SprtOptions = Pick<SprtSettings, 'elo0' | 'elo1'> & Partial<SprtSettings>;

/** The settings that decide results. When resuming, any that are left out are the run's own. */
export interface TournamentSettings {
  /** A built-in game's name, or the path of a module. */
  game?: string;
  /** Each as `[label=]kind[:option=value,…]`. One agent alone plays itself. */
  agents?: readonly string[];
  rules?: Readonly<Record<string, Value>>;
  /** Games for each matchup, rounded up to whole rotations. With `sprt`, the most to play. */
  games?: number;
  seed?: number;
  /** Write `records.jsonl`. */
  records?: boolean;
  /** Play only the matchups of the first agent. */
  gauntlet?: boolean;
  /** Stop as soon as a sequential test of the first agent against the second has a verdict. */
  sprt?: SprtOptions | null;
  /** Seconds that an agent may take over one move before it forfeits. */
  moveTimeout?: number;
}

export interface CheckedSettings extends Required<Omit<TournamentSettings, 'agents' | 'sprt'>> {
  readonly agents: readonly AgentSpec[];
  readonly sprt: SprtSettings | null;
}

export function completeSprt(given: SprtOptions): SprtSettings {
  if (typeof given !== 'object' || Array.isArray(given))
    throw new InputError('sprt must be an object, such as { elo0: 0, elo1: 10 }.');
  checkKeys(given, ['elo0', 'elo1', 'alpha', 'beta', 'model']);
  const { elo0, elo1, alpha = 0.05, beta = 0.05, model = 'logistic' } = given;
  const settings = { elo0, elo1, alpha, beta, model };
  checkSprt(settings);
  return settings;
}

function checkAgents(texts: readonly string[] | undefined): AgentSpec[] {
  if (!Array.isArray(texts) || texts.length === 0)
    throw new InputError('name the agents, such as: --agents greedy plain-mcts');
  if (texts.some((text) => typeof text !== 'string'))
    throw new InputError(
      'name the agents as text. They run on other threads, so give your own as the path of a module.',
    );
  if (texts.length > MAX_AGENTS)
    throw new InputError(`${texts.length} agents are over the limit of ${MAX_AGENTS}.`);
  const specs = texts.map(parseAgentSpec);
  if (specs.every(({ text }) => text === specs[0].text)) return [specs[0]];
  const twice = specs.find(({ name }, at) => specs.findIndex((other) => other.name === name) !== at);
  if (twice === undefined) return specs;
  throw new InputError(
    `two agents are named ${quote(twice.name)}. Give each its own label, as in a=greedy b=greedy.`,
  );
}

export function checkSettings(given: TournamentSettings): CheckedSettings {
  if (typeof given.game !== 'string') throw new InputError('name a game, such as: --game rising-seas');
  return {
    game: given.game,
    agents: checkAgents(given.agents),
    rules: given.rules ?? {},
    games: readNumber('games', given.games ?? (given.sprt ? SPRT_GAMES : undefined)),
    seed: readNumber('seed', given.seed),
    records: Boolean(given.records),
    gauntlet: Boolean(given.gauntlet),
    sprt: given.sprt ? completeSprt(given.sprt) : null,
    moveTimeout: readNumber('moveTimeout', given.moveTimeout),
  };
}

export function checkSprtFits({ sprt, agents }: CheckedSettings, { game, definition }: Variant): void {
  if (sprt === null) return;
  if (game.players !== 2 || game.rewards.kind !== 'win') {
    const reason = game.players === 2 ? 'pays chips' : `has ${game.players} seats here`;
    throw new InputError(
      `the SPRT takes only two-seat games that are won or lost, and ${definition.name} ${reason}.`,
    );
  }
  if (agents.length !== 2)
    throw new InputError(`the SPRT compares two agents with different names, not ${agents.length}.`);
}

/** A misspelt option of a library call would otherwise pass unnoticed. */
export function checkKeys(given: object, valid: readonly string[]): void {
  const stray = Object.keys(given).find((key) => !valid.includes(key));
  if (stray !== undefined) throw unknownName('setting', stray, valid);
}
