import { interview } from '../../analysis/information-set.js';
import { retrace } from '../../analysis/retrace.js';
import { choose, consult } from '../../analysis/task.js';
import { oneLine } from '../../core/errors.js';
import type { AgentIdentity } from '../../loading/agent-source.js';
import type { GameResult } from '../../match/plan.js';
import type { WorkerContext } from './context.js';

/** What every pool can do. */
export const TASKS = {
  choose,
  consult,
  interview,
  retrace,

  async identify(place: WorkerContext, agent: number): Promise<AgentIdentity> {
    const loaded = await place.agent(agent);
    // Every thread loads an agent, but only one is asked this.
    for (const warning of place.plan.quiet ? [] : loaded.warnings)
      process.stderr.write(`warning: ${oneLine(warning)}\n`);
    return loaded.identify();
  },

  async play(place: WorkerContext, { from, to }: { from: number; to: number }): Promise<GameResult[]> {
    const match = await place.match();
    const results: GameResult[] = [];
    for (let index = from; index < to; index++) results.push(await match.play(index, place.journal));
    return results;
  },
};

export type Tasks = typeof TASKS;
