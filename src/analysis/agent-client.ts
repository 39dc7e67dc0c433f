/** The agents that a person plays against or asks for advice. They think on the pool's threads. */
import { randomUUID } from 'node:crypto';
import { InputError, messageOf, quote } from '../core/errors.js';
import type { Card, Variant } from '../core/game.js';
import type { AgentSource } from '../loading/agent-source.js';
import type { GameSource } from '../loading/game-source.js';
import type { Plan } from '../match/plan.js';
import { Pool } from '../workers/pool/pool.js';
import type { Opinion } from './opinions.js';
import type { Query } from './task.js';

/** A game under some rules, and where threads can load it from. */
export interface LoadedGame {
  readonly source: GameSource;
  readonly variant: Variant;
}

export interface Position extends LoadedGame {
  readonly deck: readonly Card[];
  readonly moves: readonly string[];
  readonly seed: number;
}

export class AgentClient {
  readonly #pool: Pool;
  readonly #id = randomUUID();

  constructor(
    private readonly agents: readonly AgentSource[],
    workers: number,
    private readonly moveTimeout: number,
  ) {
    this.#pool = new Pool(workers);
  }

  /** Rejects with an `InputError` if the agent cannot play these rules. */
  async check(agent: AgentSource, loaded: LoadedGame, quiet: boolean = false): Promise<void> {
    await this.#pool.identify({ ...this.#plan(loaded), quiet }, this.agents.indexOf(agent));
  }

  choose(agent: AgentSource, position: Position): Promise<string> {
    return this.#ask(agent, position, (plan, query) => this.#pool.run(plan, 'choose', query));
  }

  /** Its choice comes first. */
  async advise(agent: AgentSource, position: Position): Promise<Opinion[]> {
    return (await this.#ask(agent, position, (plan, query) => this.#pool.run(plan, 'consult', query)))
      .opinions;
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #ask<T>(
    agent: AgentSource,
    position: Position,
    run: (plan: Plan, query: Query) => Promise<T>,
  ): Promise<T> {
    const { deck, moves, seed } = position;
    try {
      return await run(this.#plan(position), { deck, moves, seed, agent: this.agents.indexOf(agent) });
    } catch (error) {
      const name = `agent ${quote(agent.name)}`;
      throw new InputError(`${name} failed: ${messageOf(error).replace(`${name}: `, '')}`);
    }
  }

  /** Equal rules give equal ids, so that a thread keeps what it has loaded. */
  #plan({ source, variant: { definition, rules, game } }: LoadedGame): Plan {
    const { agents, moveTimeout } = this;
    return {
      id: JSON.stringify([this.#id, definition.name, rules]),
      game: { ...source, rules },
      agents,
      field: { agents: 1, seats: game.players, gauntlet: false },
      seed: 0,
      records: false,
      moveTimeout,
    };
  }
}
