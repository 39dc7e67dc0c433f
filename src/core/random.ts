import { Tyche } from './tyche.js';

const enum Pool {
  Size = 128,
  DrawRange = 0x10000,
}

/** A plain array, since a typed one of this size is allocated outside the heap, and every game needs new ones. */
const EMPTY_POOL: readonly number[] = Array.from({ length: Pool.Size }, () => 0);

/** A seeded stream of random numbers. Equal seeds give equal streams on every machine. */
export class Random {
  private readonly words: Tyche;
  /** 16-bit draws, made in blocks so that `below` is small enough to be inlined. */
  private readonly pool = EMPTY_POOL.slice();
  /** The index of the next draw. */
  private left = 0;

  constructor(seed: string | number) {
    this.words = new Tyche(seed);
    this.refill();
  }

  /** A number from 0 up to, but not including, 1. */
  float(): number {
    return (this.int32() >>> 0) / 2 ** 32;
  }

  /** An integer from 0 to `count` − 1, by Lemire's multiply-and-reject. */
  below(count: number): number {
    const { left } = this;
    const product = Math.imul(this.pool[left], count);
    if (left === 0 || (product & 0xffff) < count) return this.settle(count) | 0;
    this.left = (left - 1) | 0;
    return product >>> 16;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** An index, drawn by the first `count` chances, which add up to 1. */
  weighted(chances: ArrayLike<number>, count: number = chances.length): number {
    // Whatever rounding leaves over goes to the last index that has any chance.
    let last = count - 1;
    while (last > 0 && chances[last] === 0) last--;
    let index = 0;
    for (let left = this.float(); index < last && left >= chances[index]; index++) left -= chances[index];
    return index;
  }

  /** Shuffles the items from `start` up to, but not including, `end`. */
  shuffle<T>(
    items: { [index: number]: T; length: number },
    start: number = 0,
    end: number = items.length,
  ): void {
    const { pool } = this;
    let { left } = this;
    // `below`, written out so that the pool's position stays in a register.
    for (let count = (end - start) | 0; count > 1; count = (count - 1) | 0) {
      const product = Math.imul(pool[left], count);
      let other = product >>> 16;
      if (left === 0 || (product & 0xffff) < count) {
        this.left = left;
        other = this.settle(count) | 0;
        left = this.left;
      } else left = (left - 1) | 0;
      const last = (start + count - 1) | 0;
      const item = items[last];
      other = (start + other) | 0;
      items[last] = items[other];
      items[other] = item;
    }
    this.left = left;
  }

  /** The rare cases of `below`: the pool's end, a draw that may be biased, a count past 16 bits. */
  private settle(count: number): number {
    if (count > 2 ** 31) throw new RangeError('below() takes a count of at most 2 ** 31');
    if (count >= Pool.DrawRange) return Math.floor(this.float() * count);
    const product = Math.imul(this.pool[this.left], count);
    if (--this.left < 0) this.refill();
    const low = product & 0xffff;
    return low < count && low < Pool.DrawRange % count ? this.below(count) : product >>> 16;
  }

  private int32(): number {
    return this.words.next();
  }

  private refill(): void {
    this.words.fill(this.pool);
    this.left = Pool.Size - 1;
  }
}
