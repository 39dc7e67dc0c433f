import type { Journal } from '../../match/journal.js';

/** Loading, and the game's own code, get at least this many seconds however short a move's limit is. */
const LEAST_PATIENCE = 10;

export function patienceFor(journal: Journal, moveTimeout: number): number {
  return journal.patient ? Math.max(moveTimeout, LEAST_PATIENCE) : moveTimeout;
}

/** Calls `onStall` once if the journal stands still for too long. Returns a function that ends the watch. */
export function watch(journal: Journal, moveTimeout: number, onStall: () => void): () => void {
  const interval = Math.min(100, Math.max(2, moveTimeout * 100));
  let calls = 0;
  let waited = 0;
  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    // A long gap means that the whole process was suspended, which is not the agent's time.
    waited = journal.calls === calls && calls !== 0 ? waited + Math.min(now - last, 2 * interval) : 0;
    calls = journal.calls;
    last = now;
    if (waited < 1000 * patienceFor(journal, moveTimeout)) return;
    clearInterval(timer);
    onStall();
  }, interval);
  return () => clearInterval(timer);
}
