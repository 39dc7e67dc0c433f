import { randomUUID } from 'node:crypto';
import { InputError } from '../core/errors.js';
import { createVariant, type Variant } from '../core/game.js';
import { type AgentIdentity, type AgentSource, findAgent } from '../loading/agent-source.js';
import { findGame, type GameSource, loadGame } from '../loading/game-source.js';
import type { Executor, Plan } from '../match/plan.js';
import { Schedule } from '../match/schedule.js';
import { type Manifest, RUN_FORMAT } from '../runs/manifest.js';
import { type CheckedSettings, checkSprtFits, MAX_GAMES } from '../runs/settings.js';
import { VERSION } from '../version.js';

export interface Prepared {
  readonly settings: CheckedSettings;
  readonly variant: Variant;
  readonly plan: Plan;
  readonly schedule: Schedule;
  /** The games of the whole run. */
  readonly total: number;
}

/** Finds the game and compiles the agents. It writes nothing, so bad input leaves nothing behind. */
export async function prepare(settings: CheckedSettings, baseDir: string): Promise<Prepared> {
  const source = await findGame(settings.game, baseDir);
  const variant = createVariant(await loadGame(source), settings.rules);
  checkSprtFits(settings, variant);
  const agents: AgentSource[] = [];
  for (const spec of settings.agents) agents.push(await findAgent(spec, baseDir));
  return arrange(settings, variant, { game: { ...source, rules: variant.rules }, agents });
}

/** The same, for a game and agents that have been found already. */
export function arrange(
  settings: CheckedSettings,
  variant: Variant,
  cast: Pick<Plan, 'game' | 'agents'>,
): Prepared {
  const { seed, records, gauntlet, moveTimeout } = settings;
  const field = { agents: cast.agents.length, seats: variant.game.players, gauntlet };
  const schedule = new Schedule(field);
  const total = schedule.length(settings.games);
  if (total > MAX_GAMES) {
    throw new InputError(
      `${settings.games} games a matchup make ${total} in all, over the limit of ${MAX_GAMES}.`,
    );
  }
  const plan = { id: randomUUID(), ...cast, field, seed, records, moveTimeout };
  return { settings, variant, plan, schedule, total };
}

export function identifyGame(
  { text, bundle }: GameSource,
  { definition: { name, version }, rules }: Variant,
): Pick<Manifest, 'version' | 'game' | 'rules'> {
  return { version: VERSION, game: { name, spec: text, version, files: bundle?.files ?? {} }, rules };
}

/** Loads every agent once, to learn that it can play and what decides its play. */
export async function identifyCast(
  { variant, plan }: Pick<Prepared, 'variant' | 'plan'>,
  executor: Executor,
): Promise<Pick<Manifest, 'version' | 'game' | 'rules' | 'agents'>> {
  const agents: AgentIdentity[] = [];
  for (const index of plan.agents.keys()) agents.push(await executor.identify(plan, index));
  return { ...identifyGame(plan.game, variant), agents };
}

export async function describeRun(prepared: Prepared, executor: Executor): Promise<Manifest> {
  const { games, seed, records, gauntlet, sprt, moveTimeout } = prepared.settings;
  return {
    format: RUN_FORMAT,
    kind: 'tournament',
    ...(await identifyCast(prepared, executor)),
    games,
    seed,
    records,
    gauntlet,
    sprt,
    moveTimeout,
  };
}
