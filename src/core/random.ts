import seedrandom from 'seedrandom';

const PER_31_BITS = 2 ** -31;

/** A seeded stream of random numbers. Equal seeds give equal streams on every machine. */
export class Random {
  readonly #int32: () => number;

  constructor(seed: string | number) {
    // Tyche-i, because seedrandom's xorshift streams correlate between neighbouring seeds.
    this.#int32 = seedrandom.tychei(String(seed)).int32;
  }

  /** A number from 0 up to, but not including, 1. */
  float(): number {
    return (this.#int32() & 0x7fffffff) * PER_31_BITS;
  }

  /** An integer from 0 to `count` − 1. */
  below(count: number): number {
    return (this.float() * count) | 0;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Shuffles the first `count` items in place. */
  shuffle<T>(items: { [index: number]: T; length: number }, count: number = items.length): void {
    for (let last = count - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }
}
