import type { Variant } from '../../core/game.js';
import type { LoadedAgent } from '../../loading/agent-source.js';
import { Match } from '../../match/match.js';
import type { Plan } from '../../match/plan.js';
import type { WorkerContext } from '../pool/context.js';
import { emptyResults, type PackedResults, pack } from './packed.js';

/** A variant is loaded once for each plan, so it stands for the plan here. */
const matches = new WeakMap<Variant, Match>();

/** The task that plays a batch of a plan's games. */
export async function play(
  { setup: plan, variant, journal, agent }: WorkerContext<Plan>,
  { from, to }: { from: number; to: number },
): Promise<PackedResults> {
  const agents: LoadedAgent[] = [];
  for (const index of plan.agents.keys()) agents.push(await agent(index));
  const match = matches.get(variant) ?? new Match(plan, variant, agents);
  matches.set(variant, match);
  const results = emptyResults(from, to, variant.game.players);
  for (let index = from; index < to; index++) pack(results, await match.play(index, journal));
  return results;
}
