import { expect, test } from 'vitest';
import { Random } from '../core/random.js';
import { compare } from './comparison-verdicts.js';

/** `table` has each recipe's values, by seed. */
function judge(table, training = (score) => ({ scores: [{ ruler: 'greedy', score }] })) {
  const seeds = [...Object.values(table)[0].keys()];
  const manifest = {
    game: {},
    rulers: [{ name: 'greedy' }, { name: 'flaky' }],
    rewards: 'win',
    seeds,
    recipes: table,
  };
  const finished = Object.entries(table).flatMap(([recipe, values]) =>
    values.map((value, seed) => ({ recipe, seed, ...training(value, seed) })),
  );
  return compare(manifest, finished);
}

const [a, b] = [
  [0.5, 0.6, 0.4],
  [0.54, 0.65, 0.46],
];

test('recipes are compared seed by seed, and a third recipe widens the interval', () => {
  // The gaps have mean 0.05 and standard deviation 0.01. t is 4.303, and 7.649 at a third of the tail.
  const [two] = judge({ a, b }).differences;
  expect(two).toMatchObject({ first: 'b', second: 'a', seeds: 3, verdict: 'differ', better: 'b' });
  expect(two.low).toBeCloseTo(0.05 - 0.04303 / Math.sqrt(3), 5);
  expect(judge({ a, b, c: a }).differences[0].high).toBeCloseTo(0.05 + 0.07649 / Math.sqrt(3), 5);
});

test('the lower exploitability is the better', () => {
  const { measure, differences } = judge({ a, b }, (exploitability) => ({ exploitability, scores: [] }));
  expect([measure, differences[0].better]).toEqual(['exploitability', 'a']);
});

test('a baseline that one training lacks counts for none', () => {
  const scores = (score, seed) => [
    { ruler: 'greedy', score },
    ...(seed > 0 ? [{ ruler: 'flaky', score: 1 }] : []),
  ];
  const { rulers, recipes } = judge({ a }, (score, seed) => ({ scores: scores(score, seed) }));
  expect([rulers, recipes[0].mean]).toEqual([['greedy'], 0.5]);
});

test.each([
  [{ a: [0.1, 0.11], b: [0.9, 0.9] }, 'too few seeds'],
  [{ a, b: [0.9] }, 'too few seeds'],
  [{ a: [0, 0, 0], b: [0.5, 0.5, 0.5] }, 'unclear'],
])('%j gets no interval', (table, verdict) => {
  expect(judge(table).differences).toMatchObject([{ verdict, low: null, better: null }]);
});

test('among four equal recipes with three seeds, at most 1 run in 20 finds a difference', {
  tags: 'slow',
}, () => {
  const random = new Random(1);
  const seeds = () => [0, 1, 2].map(() => (random.float() + random.float() + random.float()) / 3);
  let alarms = 0;
  for (let run = 0; run < 2000; run++)
    if (judge({ a: seeds(), b: seeds(), c: seeds(), d: seeds() }).differences.some(({ better }) => better))
      alarms++;
  // 100 are allowed for, with a standard deviation of 10.
  expect(alarms).toBeLessThan(125);
  expect(alarms).toBeGreaterThan(40);
});
