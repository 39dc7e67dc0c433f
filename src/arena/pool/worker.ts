/** What runs on each thread of the pool. Users' agents run here and nowhere else. */
import { InputError, quote } from '../../core/errors.js';
import type { Variant } from '../../core/game.js';
import { type AgentIdentity, type LoadedAgent, loadAgent } from '../agent-source.js';
import { consult } from '../analysis/task.js';
import { interview } from '../exploitability/task.js';
import { loadVariant } from '../game-source.js';
import { widenInlining } from '../inlining.js';
import { Match } from '../match.js';
import { locatedMessage } from '../modules/import.js';
import type { GameResult, Plan } from '../plan.js';
import { retrace } from '../records/retrace.js';
import { confineUserCode } from './confine.js';
import { Activity, Journal } from './journal.js';

interface Loaded {
  readonly id: string;
  readonly variant: Variant;
  readonly agents: LoadedAgent[];
  match?: Match;
}

/** What a task has to work with. */
export interface Workplace {
  readonly variant: Variant;
  readonly journal: Journal;
  agent(index: number): Promise<LoadedAgent>;
  match(): Promise<Match>;
}

const TASKS = {
  consult,
  interview,
  retrace,

  async identify(place: Workplace, agent: number): Promise<AgentIdentity> {
    return (await place.agent(agent)).identify();
  },

  async play(place: Workplace, { from, to }: { from: number; to: number }): Promise<GameResult[]> {
    const match = await place.match();
    const results: GameResult[] = [];
    for (let index = from; index < to; index++) results.push(await match.play(index, place.journal));
    return results;
  },
};

export type Tasks = typeof TASKS;

export interface Request {
  readonly task: keyof Tasks;
  readonly argument: unknown;
  readonly plan: Plan;
  readonly memory: SharedArrayBuffer;
}

/** Errors are sent as values, so that a rejection always means that the thread died. */
export type Reply = { readonly value: unknown } | { readonly error: string; readonly badInput: boolean };

let latest: Loaded | undefined;

async function workplace(plan: Plan, journal: Journal): Promise<Workplace> {
  journal.enter(Activity.Loading);
  if (latest?.id !== plan.id) latest = { id: plan.id, variant: await loadVariant(plan.game), agents: [] };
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
  return { variant, journal, agent, match };
}

confineUserCode();
widenInlining();

export default async function work({ task, argument, plan, memory }: Request): Promise<Reply> {
  try {
    return { value: await TASKS[task](await workplace(plan, new Journal(memory)), argument as never) };
  } catch (error) {
    return { error: locatedMessage(error), badInput: error instanceof InputError };
  }
}
