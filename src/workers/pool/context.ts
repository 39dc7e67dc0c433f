/** What a task has to work with, on whichever thread it runs. */

import { InputError, oneLine, quote } from '../../core/errors.js';
import type { Variant } from '../../core/game.js';
import { type AgentIdentity, type LoadedAgent, loadAgent } from '../../loading/agent-source.js';
import { loadVariant } from '../../loading/game-source.js';
import { locatedMessage } from '../../loading/modules/import.js';
import { Activity, type Journal } from '../../match/journal.js';
import type { Setup } from '../../match/plan.js';

export interface WorkerContext<Loaded extends Setup = Setup> {
  readonly setup: Loaded;
  readonly variant: Variant;
  readonly journal: Journal;
  /** Loads one of the setup's agents, unless this thread has done so. */
  agent(index: number): Promise<LoadedAgent>;
}

/** Keeps the game and the agents of the latest setup loaded. */
export class ContextCache {
  #latest: { readonly id: string; readonly variant: Variant; readonly agents: LoadedAgent[] } | undefined;

  async contextFor<Loaded extends Setup>(setup: Loaded, journal: Journal): Promise<WorkerContext<Loaded>> {
    journal.enter(Activity.Loading);
    if (this.#latest?.id !== setup.id) {
      const variant = await loadVariant(setup.game);
      this.unload();
      this.#latest = { id: setup.id, variant, agents: [] };
    }
    const { variant, agents } = this.#latest;
    const agent = async (index: number): Promise<LoadedAgent> => {
      journal.enter(Activity.Loading);
      agents[index] ??= await loadAgent(setup.agents[index], variant).catch((error: unknown) => {
        throw new InputError(`agent ${quote(setup.agents[index].name)}: ${locatedMessage(error)}`);
      });
      return agents[index];
    };
    return { setup, variant, journal, agent };
  }

  unload(): void {
    for (const agent of this.#latest?.agents ?? []) agent?.unload();
    this.#latest = undefined;
  }
}

/** Every thread loads an agent, but only one is asked this, so its warnings are shown once. */
export async function identify(context: WorkerContext, agent: number): Promise<AgentIdentity> {
  const loaded = await context.agent(agent);
  for (const warning of context.setup.quiet ? [] : loaded.warnings)
    process.stderr.write(`warning: ${oneLine(warning)}\n`);
  return loaded.identify();
}
