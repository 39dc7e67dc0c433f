/** An agent on the pool's threads, ready for the positions of any record. */
import { randomUUID } from 'node:crypto';
import { InputError, messageOf, quote } from '../core/errors.js';
import type { Variant } from '../core/game.js';
import type { AgentSource } from '../loading/agent-source.js';
import type { GameSource } from '../loading/game-source.js';
import type { Plan } from '../match/plan.js';
import type { RecordInFile } from '../records/reader.js';
import { Pool } from '../workers/pool/pool.js';
import type { Verdict } from './task.js';

export interface AnalystSettings {
  readonly agent: AgentSource;
  /** The game of the records, if it is not built in. */
  readonly game?: GameSource;
  readonly seed: number;
  readonly workers: number;
  readonly moveTimeout: number;
}

export class Analyst {
  readonly #pool: Pool;
  #current: { readonly key: string; readonly plan: Plan } | undefined;
  #closing: Promise<void> | undefined;
  readonly #running = new Set<Promise<unknown>>();

  constructor(private readonly settings: AnalystSettings) {
    this.#pool = new Pool(settings.workers);
  }

  /** Loads the agent for a game and its rules, unless they are those of the last call. */
  async turnTo({ definition, rules, game }: Variant): Promise<void> {
    const key = JSON.stringify([definition.name, rules]);
    if (this.#current?.key === key) return;
    const { agent, seed, moveTimeout } = this.settings;
    await Promise.allSettled(this.#running);
    const plan: Plan = {
      id: randomUUID(),
      game: { ...(this.settings.game ?? { text: definition.name }), rules },
      agents: [agent],
      field: { agents: 1, seats: game.players, gauntlet: false },
      seed,
      records: false,
      moveTimeout,
    };
    await this.#pool.identify(plan, 0);
    this.#current = { key, plan };
  }

  /** Asks about the position before move `number` of a record of the variant last turned to. */
  async ask({ record, deck, line }: RecordInFile, number: number, withCost: boolean): Promise<Verdict> {
    if (this.#current === undefined) throw new Error('turnTo() must come before ask()');
    const { agent, seed } = this.settings;
    const verdict = this.#pool.run(this.#current.plan, 'consult', {
      deck,
      moves: record.moves.slice(0, number - 1),
      seed,
      played: withCost ? record.moves[number - 1] : undefined,
    });
    this.#running.add(verdict);
    try {
      return await verdict;
    } catch (error) {
      throw new InputError(
        `agent ${quote(agent.name)} failed at move ${number} of the record on line ${line}: ${messageOf(error)}`,
      );
    } finally {
      this.#running.delete(verdict);
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#pool.close();
    return this.#closing;
  }
}
