/** What runs on each thread of the pool. Users' agents run here and nowhere else. */
import { InputError, quote } from '../../core/errors.js';
import type { Variant } from '../../core/game.js';
import { type LoadedAgent, loadAgent } from '../../loading/agent-source.js';
import { loadVariant } from '../../loading/game-source.js';
import { locatedMessage } from '../../loading/modules/import.js';
import { Activity, Journal } from '../../match/journal.js';
import { Match } from '../../match/match.js';
import type { Plan } from '../../match/plan.js';
import { confineUserCode } from './confine.js';
import { widenInlining } from './inlining.js';

interface Loaded {
  readonly id: string;
  readonly variant: Variant;
  readonly agents: LoadedAgent[];
  match?: Match;
}

/** What a task has to work with. */
export interface WorkerContext {
  readonly plan: Plan;
  readonly variant: Variant;
  readonly journal: Journal;
  agent(index: number): Promise<LoadedAgent>;
  match(): Promise<Match>;
}

export type TaskSet = Record<string, (place: WorkerContext, argument: never) => Promise<unknown>>;

export interface Request {
  readonly task: string;
  readonly argument: unknown;
  readonly plan: Plan;
  readonly memory: SharedArrayBuffer;
}

/** Errors are sent as values, so that a rejection always means that the thread died. */
export type Reply = { readonly value: unknown } | { readonly error: string; readonly badInput: boolean };

let latest: Loaded | undefined;

async function contextFor(plan: Plan, journal: Journal): Promise<WorkerContext> {
  journal.enter(Activity.Loading);
  if (latest?.id !== plan.id) {
    const variant = await loadVariant(plan.game);
    for (const agent of latest?.agents ?? []) agent?.unload();
    latest = { id: plan.id, variant, agents: [] };
  }
  const loaded = latest;
  const { variant, agents } = loaded;
  const agent = async (index: number): Promise<LoadedAgent> => {
    journal.enter(Activity.Loading);
    agents[index] ??= await loadAgent(plan.agents[index], variant).catch((error: unknown) => {
      throw new InputError(`agent ${quote(plan.agents[index].name)}: ${locatedMessage(error)}`);
    });
    return agents[index];
  };
  const match = async (): Promise<Match> => {
    for (let index = 0; index < plan.agents.length; index++) await agent(index);
    loaded.match ??= new Match(plan, variant, agents);
    return loaded.match;
  };
  return { plan, variant, journal, agent, match };
}

/** Sets the thread up, and returns what its module must export as the default. */
export function serve(tasks: TaskSet): (request: Request) => Promise<Reply> {
  confineUserCode();
  widenInlining();
  return async ({ task, argument, plan, memory }) => {
    try {
      return { value: await tasks[task](await contextFor(plan, new Journal(memory)), argument as never) };
    } catch (error) {
      return { error: locatedMessage(error), badInput: error instanceof InputError };
    }
  };
}
