import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { Random } from './random.js';
import { Tyche } from './tyche.js';

const draws = (count, draw) => Array.from({ length: count }, draw);

function chiSquare(values, kinds) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  const expected = values.length / kinds;
  return [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

/** Five standard deviations above the mean of chi-square. */
const limit = (kinds) => kinds - 1 + 5 * Math.sqrt(2 * (kinds - 1));

test('equal seeds give equal streams, and similar seeds do not', () => {
  const stream = (seed) => {
    const random = new Random(seed);
    return draws(100, () => `${random.below(52)} ${random.float()}`).join();
  };
  expect(stream(1)).toBe(stream('1'));
  expect(new Set([1, 2, 11, 111, '1 ', ''].map(stream)).size).toBe(6);
});

test.each(['', '1', 'é♠', 'f'.repeat(32), 0, 10, -3, 0.5, 1e21, 2 ** 48 - 1, 2 ** 53 - 1, 2 ** 53 - 3])(
  "the seed %j gives seedrandom's stream",
  (seed) => {
    const tyche = new Tyche(seed);
    expect(draws(1000, () => tyche.next())).toEqual(draws(1000, seedrandom.tychei(String(seed)).int32));
  },
);

test('floats fill the range from 0 to 1 evenly', () => {
  const random = new Random('float');
  const tenths = draws(20_000, () => Math.floor(random.float() * 10));
  expect([Math.min(...tenths), Math.max(...tenths)]).toEqual([0, 9]);
  expect(chiSquare(tenths, 10)).toBeLessThan(limit(10));
});

test.each([2, 3, 13, 52, 200])('below(%i) is uniform', (count) => {
  const random = new Random(count);
  const values = draws(30_000, () => random.below(count));
  expect([Math.min(...values), Math.max(...values)]).toEqual([0, count - 1]);
  expect(chiSquare(values, count)).toBeLessThan(limit(count));
});

// Without rejection, 49,152 would give multiples of three twice their share.
test.each([49_152, 65_535, 65_536, 65_537, 3_000_000, 2 ** 31 - 1])('below(%i) has no bias', (count) => {
  const random = new Random(count);
  const values = draws(20_000, () => random.below(count));
  expect(values.every((value) => Number.isInteger(value) && value >= 0 && value < count)).toBe(true);
  const cells = values.map((value) => 3 * Math.floor((4 * value) / count) + (value % 3));
  expect(chiSquare(cells, 12)).toBeLessThan(limit(12));
});

test('below(1) is always 0', () => {
  const random = new Random('one');
  expect(new Set(draws(200, () => random.below(1)))).toEqual(new Set([0]));
});

test('successive draws are independent, and so are the first draws of neighbouring seeds', () => {
  const random = new Random('pairs');
  const successive = draws(20_000, () => 6 * random.below(6) + random.below(6));
  expect(chiSquare(successive, 36)).toBeLessThan(limit(36));
  const neighbours = draws(4000, (_, n) => 4 * new Random(2 * n).below(4) + new Random(2 * n + 1).below(4));
  expect(chiSquare(neighbours, 16)).toBeLessThan(limit(16));
});

test('shuffle gives every order, and pick every item, equally often', () => {
  const random = new Random('shuffle');
  const orders = draws(12_000, () => {
    const items = [...'abcd'];
    random.shuffle(items);
    return items.join('');
  });
  expect(chiSquare(orders, 24)).toBeLessThan(limit(24));
  expect(
    chiSquare(
      draws(5000, () => random.pick('abcde')),
      5,
    ),
  ).toBeLessThan(limit(5));
});
