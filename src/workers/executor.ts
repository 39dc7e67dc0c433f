import type { Executor } from '../match/plan.js';
import { Pool } from './pool/pool.js';

export interface ExecutorOptions {
  /** The URL of a Redis or Valkey server. With it, the games are played by `deckhand worker`s and not here. */
  redis?: string;
  /** Told when the queue has no server or no worker. Default: a line on standard error. */
  onNotice?(message: string): void;
}

export async function openExecutor({ redis, onNotice }: ExecutorOptions, workers: number): Promise<Executor> {
  if (redis === undefined) return new Pool(workers);
  const { Coordinator } = await import('./queue/coordinator.js');
  return Coordinator.open(redis, onNotice ?? ((message) => process.stderr.write(`${message}\n`)));
}
