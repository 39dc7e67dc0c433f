import { InputError } from '../core/errors.js';
import { type AgentSource, findAgent } from '../loading/agent-source.js';
import { type LoadedGame, openGame } from '../loading/game-source.js';
import { type Hosting, type Plan, setupOf } from '../match/plan.js';
import { fieldOf, Schedule } from '../match/schedule.js';
import { MAX_GAMES } from '../runs/settings.js';
import { type CheckedSettings, checkSprtFits } from './settings.js';

export interface Prepared extends LoadedGame {
  readonly settings: CheckedSettings;
  readonly plan: Plan;
  readonly schedule: Schedule;
  /** The games of the whole run. */
  readonly total: number;
}

/** Finds the game and compiles the agents. It writes nothing, so bad input leaves nothing behind. */
export async function prepare(
  settings: CheckedSettings,
  baseDir: string,
  hosting?: Hosting,
): Promise<Prepared> {
  const game = await openGame(settings.game, settings.rules, baseDir);
  checkSprtFits(settings, game.variant);
  const agents: AgentSource[] = [];
  for (const spec of settings.agents) agents.push(await findAgent(spec, baseDir));
  return arrange(settings, game, agents, hosting);
}

/** The same, for a game and agents that have been found already. */
export function arrange(
  settings: CheckedSettings,
  { source, variant }: LoadedGame,
  agents: readonly AgentSource[],
  hosting?: Hosting,
): Prepared {
  const { seed, records, gauntlet, moveTimeout } = settings;
  const field = fieldOf(variant.game, agents.length, gauntlet);
  const schedule = new Schedule(field);
  const total = schedule.length(settings.games);
  if (total > MAX_GAMES) {
    throw new InputError(
      `${settings.games} games a matchup make ${total} in all, over the limit of ${MAX_GAMES}.`,
    );
  }
  const plan = { ...setupOf({ source, variant }, agents, moveTimeout, hosting), field, seed, records };
  return { settings, source, variant, plan, schedule, total };
}
