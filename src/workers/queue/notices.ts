const REMINDER_MILLISECONDS = 60_000;

/** Says how things stand when that changes, and again now and then for as long as they are bad. */
export class Notices {
  #trouble: string | undefined;
  #saidAt = 0;

  constructor(private readonly say: (message: string) => void) {}

  bad(trouble: string): void {
    if (trouble === this.#trouble && performance.now() - this.#saidAt < REMINDER_MILLISECONDS) return;
    this.#trouble = trouble;
    this.#saidAt = performance.now();
    this.say(trouble);
  }

  good(relief: string): void {
    if (this.#trouble !== undefined) this.say(relief);
    this.#trouble = undefined;
  }
}
