/** Agents that are asked about single positions, of any game and rules. They think on a pool's threads. */

import { randomUUID } from 'node:crypto';
import { unlessAborted } from '../core/abort.js';
import { InputError, messageOf, quote } from '../core/errors.js';
import type { AgentSource } from '../loading/agent-source.js';
import type { LoadedGame } from '../loading/game-source.js';
import { type Hosting, type Setup, setupOf } from '../match/plan.js';
import { Pool } from '../workers/pool/pool.js';
import type { Query } from './task.js';
import type { AnalysisTasks } from './worker.js';

/** So that one slow position does not leave the other threads idle. */
const TASKS_PER_WORKER = 4;

export interface Position extends LoadedGame, Omit<Query, 'agent' | 'played'> {}

export interface ClientOptions extends Hosting {
  readonly workers: number;
  readonly moveTimeout: number;
  /** Ends `during`, whatever the threads are doing. */
  readonly signal?: AbortSignal;
}

export class AgentClient extends Pool<AnalysisTasks> {
  /** How many questions to have in hand. */
  readonly width: number;
  readonly #id = randomUUID();

  constructor(
    private readonly agents: readonly AgentSource[],
    private readonly options: ClientOptions,
  ) {
    super(options.workers, new URL('./worker.js', import.meta.url));
    this.width = TASKS_PER_WORKER * options.workers;
  }

  /** Runs `work` and then closes. After an abort, it rejects with the signal's reason. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await unlessAborted(work(), this.options.signal);
    } finally {
      await this.close();
    }
  }

  /** Equal rules give equal ids, so that a thread keeps what it has loaded. */
  setupFor(game: LoadedGame): Setup {
    const id = JSON.stringify([this.#id, game.variant.definition.name, game.variant.rules]);
    return { ...setupOf(game, this.agents, this.options.moveTimeout, this.options), id };
  }

  /** Rejects with an `InputError` if the agent cannot play these rules. */
  async check(agent: AgentSource, game: LoadedGame, quiet: boolean = false): Promise<void> {
    await this.identify({ ...this.setupFor(game), quiet }, this.agents.indexOf(agent));
  }

  /** `choose` gives the agent's move, and `consult` its opinions. */
  ask<Task extends 'choose' | 'consult'>(
    task: Task,
    agent: AgentSource,
    { deal, moves, seed, ...game }: Position,
  ): Promise<Awaited<ReturnType<AnalysisTasks[Task]>>> {
    const query: Query = { deal, moves, seed, agent: this.agents.indexOf(agent) };
    return this.run(this.setupFor(game), task, query).catch((error: unknown) => {
      const name = `agent ${quote(agent.name)}`;
      throw new InputError(`${name} failed: ${messageOf(error).replace(`${name}: `, '')}`);
    });
  }
}
