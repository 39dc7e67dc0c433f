import type { Executor, GameResult, Plan } from './plan.js';

/** Long enough to hide a task's cost, short enough for a live progress bar and little waste at a stop. */
const BATCH_MILLISECONDS = 150;
const MAX_BATCH = 1000;
/** While one batch is slow, others may run this many games ahead of it. This bounds memory. */
const MAX_GAMES_AHEAD = 50_000;

/** Plays a stretch of the schedule in batches, and yields them in order whatever order they finish in. */
export async function* playInOrder(
  executor: Executor,
  plan: Plan,
  from: number,
  to: number,
  signal?: AbortSignal,
): AsyncGenerator<GameResult[]> {
  const finished = new Map<number, GameResult[]>();
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};
  let running = 0;
  let size = 1;
  let next = from;

  const submit = (): void => {
    const start = next;
    // Batches shrink near the end, so that all threads finish together.
    next += Math.min(size, Math.ceil((to - start) / (2 * executor.capacity)));
    const began = performance.now();
    running++;
    executor
      .play(plan, start, next)
      .then((results) => {
        const fitting = (BATCH_MILLISECONDS * results.length) / (performance.now() - began);
        size = Math.max(1, Math.floor(Math.min(fitting, 2 * size, MAX_BATCH)));
        finished.set(start, results);
      })
      .catch((error: unknown) => {
        failure ??= { error };
      })
      .finally(() => {
        running--;
        wake();
      });
  };

  const onAbort = (): void => wake();
  signal?.addEventListener('abort', onAbort);
  try {
    for (let due = from; due < to; ) {
      signal?.throwIfAborted();
      while (!failure && running < executor.capacity && next < to && next - due < MAX_GAMES_AHEAD) submit();
      const results = finished.get(due);
      if (results) {
        finished.delete(due);
        due += results.length;
        yield results;
      } else if (failure) throw failure.error;
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}
