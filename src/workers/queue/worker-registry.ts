import { oneLine } from '../../core/errors.js';
import { BEAT_MILLISECONDS, type Sender } from './protocol.js';

const MISSED_BEATS = 6;

/** The workers that a coordinator has heard from lately. */
export class WorkerRegistry {
  readonly #members = new Map<string, Sender & { readonly heardAt: number }>();
  /** Kept up to date, since it is read for every batch. */
  threads = 0;
  workers = 0;

  constructor(private readonly say: (message: string) => void) {}

  get isRefused(): boolean {
    return this.workers === 0 && this.#members.size > 0;
  }

  hear({ worker, threads, refusal, trouble }: Sender): void {
    const before = this.#members.get(worker);
    this.#members.set(worker, {
      worker,
      threads,
      refusal: refusal ?? before?.refusal,
      trouble,
      heardAt: performance.now(),
    });
    const refusesNow = refusal !== undefined && before?.refusal === undefined;
    if (refusesNow) this.say(oneLine(`worker ${worker} refuses the run: ${refusal}`));
    if (trouble !== undefined && before?.trouble === undefined)
      this.say(oneLine(`Redis refuses worker ${worker}: ${trouble}.`));
    if (refusesNow || before === undefined) this.#count();
  }

  forgetSilent(): void {
    for (const [worker, { heardAt }] of this.#members)
      if (performance.now() - heardAt > MISSED_BEATS * BEAT_MILLISECONDS) this.#members.delete(worker);
    this.#count();
  }

  #count(): void {
    const willing = [...this.#members.values()].filter(({ refusal }) => refusal === undefined);
    this.workers = willing.length;
    this.threads = willing.reduce((sum, { threads }) => sum + threads, 0);
  }
}
