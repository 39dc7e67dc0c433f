import type { Variant } from '../../core/game.js';
import type { LoadedAgent } from '../../loading/agent-source.js';
import { Match } from '../../match/match.js';
import type { GameResult, Plan } from '../../match/plan.js';
import type { WorkerContext } from '../pool/context.js';

/** A variant is loaded once for each plan, so it stands for the plan here. */
const matches = new WeakMap<Variant, Match>();

/** The task that plays a batch of a plan's games. */
export async function play(
  { setup: plan, variant, journal, agent }: WorkerContext<Plan>,
  { from, to }: { from: number; to: number },
): Promise<GameResult[]> {
  const agents: LoadedAgent[] = [];
  for (const index of plan.agents.keys()) agents.push(await agent(index));
  const match = matches.get(variant) ?? new Match(plan, variant, agents);
  matches.set(variant, match);
  const results: GameResult[] = [];
  for (let index = from; index < to; index++) results.push(await match.play(index, journal));
  return results;
}
