import { createEnvironment, GAME_OVER, Random } from 'deckhand';
import { expect, test } from 'vitest';

function play(environment, seed, steps, look = () => {}) {
  const random = new Random(1);
  let batch = environment.reset(seed);
  for (let step = 0; step < steps; step++) {
    batch = environment.step(Array.from(batch.counts, (count) => random.below(count)));
    look(batch);
  }
  return structuredClone(batch);
}

test.each([
  ['rising-seas', {}],
  ['outer-spade', { players: 5 }],
])('in %s, masks mark the legal moves, and each ended game pays 1 in all', async (game, rules) => {
  const environment = await createEnvironment({ game, rules, lanes: 3 });
  const { maxMoves, moveSize, players } = environment;
  let ended = 0;
  play(environment, 1, 150, ({ counts, masks, moves, done, rewards }) => {
    for (const [lane, count] of counts.entries()) {
      expect(count).toBeGreaterThan(1);
      expect(environment.moveNames(lane)).toHaveLength(count);
      expect(masks.subarray(lane * maxMoves, (lane + 1) * maxMoves).join('')).toBe(
        '1'.repeat(count).padEnd(maxMoves, '0'),
      );
      expect(
        moves.subarray((lane * maxMoves + count) * moveSize, (lane + 1) * maxMoves * moveSize).some(Boolean),
      ).toBe(false);
      const paid = rewards.subarray(lane * players, (lane + 1) * players).reduce((sum, each) => sum + each);
      expect(paid).toBeCloseTo(done[lane]);
      ended += done[lane];
    }
  });
  expect(ended).toBeGreaterThan(3);
});

test('an action is the place of a move, and rewards go by seat', async () => {
  const environment = await createEnvironment({ game: 'kuhn-poker', lanes: 1 });
  const step = (name) => environment.step([environment.moveNames(0).indexOf(name)]);
  environment.reset();
  expect([...step('bet').seats]).toEqual([1]);
  environment.drain();
  const { done, rewards, seats } = step('fold');
  expect([[...done], [...rewards], [...seats]]).toEqual([[1], [1, -1], [GAME_OVER]]);
  expect(() => environment.step([0])).toThrow('Call reset()');
});

test('the seed decides the games, and a bad action changes nothing', async () => {
  const environment = await createEnvironment({ game: 'outer-spade', lanes: 2 });
  const first = play(environment, 1, 20);
  expect(play(environment, 2, 20)).not.toEqual(first);
  expect(play(environment, 1, 20, () => expect(() => environment.step([0, 99])).toThrow('lane 1'))).toEqual(
    first,
  );
});
