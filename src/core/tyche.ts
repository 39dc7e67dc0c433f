/**
 * Neves and Araujo's Tyche-i, whose streams do not correlate between neighbouring seeds as xorshift's do. Stored runs
 * need the very stream of the package `seedrandom`, whose last rotation of `d` takes its low half from `c`.
 */
export class Tyche {
  private a = 0;
  private b = 0;
  private c = 0x9e3779b9 | 0;
  private d = 0x517cc1b7;

  constructor(seed: string) {
    for (let index = 0; index < seed.length; index++) {
      this.b ^= seed.charCodeAt(index);
      this.next();
    }
    for (let round = 0; round < 20; round++) this.next();
  }

  /** A signed 32-bit integer. */
  next(): number {
    let { a, b, c, d } = this;
    b = rotateRight(b, 7) ^ c;
    c = (c - d) | 0;
    d = rotateRight(d, 8) ^ a;
    a = (a - b) | 0;
    b = rotateRight(b, 12) ^ c;
    c = (c - d) | 0;
    this.b = b;
    this.c = c;
    this.d = (d << 16) ^ (c >>> 16) ^ a;
    this.a = (a - b) | 0;
    return this.a;
  }
}

const rotateRight = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));
