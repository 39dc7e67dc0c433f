import type { Executor } from '../match/plan.js';
import { MatchPool } from './local/match-pool.js';

export interface ExecutorOptions {
  /** The URL of a Redis or Valkey server. With it, the games are played by `deckhand worker`s and not here. */
  redis?: string;
  /** Told when the queue has no server or no worker. Default: a line on standard error. */
  onNotice?(message: string): void;
  /** @internal It plays in place of new threads, and is left open. */
  executor?: Executor;
}

export const EXECUTOR_KEYS = ['redis', 'onNotice', 'executor'] as const;

async function openExecutor({ redis, onNotice }: ExecutorOptions, workers: number): Promise<Executor> {
  if (redis === undefined) return new MatchPool(workers);
  const { Coordinator } = await import('./queue/coordinator.js');
  return Coordinator.open(redis, onNotice ?? ((message) => process.stderr.write(`${message}\n`)));
}

export async function withExecutor<T>(
  options: ExecutorOptions,
  workers: number,
  work: (executor: Executor) => Promise<T>,
): Promise<T> {
  if (options.executor) return work(options.executor);
  const executor = await openExecutor(options, workers);
  return work(executor).finally(() => executor.close());
}
