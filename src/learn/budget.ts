/** How much of its budget a run has spent. The totals are the checkpoint's, so they outlast a resume. */
import type { Checkpoint } from './checkpoints.js';

/** The most of a budget in time that evaluations count for, so that slow baselines cannot take the cooldown's place. */
const EVALUATION_SHARE = 0.2;

export class BudgetClock {
  #last = performance.now();

  constructor(
    private readonly totals: Pick<Checkpoint, 'budget' | 'seconds' | 'overtime' | 'evaluationSeconds'>,
    /** How many evaluations the run has, after that of update 0. */
    private readonly evaluations: number,
  ) {}

  /** From 0 to 1. Of a budget in time, enough is kept back for the last evaluation. */
  spent(updates: number): number {
    const { budget, seconds, overtime, evaluationSeconds } = this.totals;
    if ('updates' in budget) return updates / budget.updates;
    return updates === 0 ? 0 : Math.min(1, (seconds - overtime) / (60 * budget.minutes - evaluationSeconds));
  }

  /** Adds the time since the last call to the run's, and returns it in seconds. */
  tick(): number {
    const seconds = (performance.now() - this.#last) / 1000;
    this.#last += 1000 * seconds;
    this.totals.seconds += seconds;
    return seconds;
  }

  /** As `tick`, for time that went into an evaluation. */
  tickEvaluation(): void {
    const { totals } = this;
    const seconds = this.tick();
    if ('updates' in totals.budget) return;
    const allowed = (EVALUATION_SHARE * 60 * totals.budget.minutes) / (this.evaluations + 1);
    totals.evaluationSeconds = Math.min(seconds, allowed);
    totals.overtime += seconds - totals.evaluationSeconds;
  }
}
