import { setImmediate } from 'node:timers/promises';
import { tournament } from 'deckhand';
import { expect, test } from 'vitest';
import { play, records, resume, rows, run } from '../test-harness.mjs';

test('onGame gets every game in order, as the files have it, and only new ones after a resume', async () => {
  const seen = [];
  const onGame = async (game) => {
    await setImmediate();
    seen.push(game);
  };
  const { out } = await play({ games: 6, records: true, onGame });
  expect(seen).toHaveLength(6);
  await resume(out, { games: 10, onGame });
  expect(seen.map(({ record }) => record)).toEqual(records(out));
  expect(seen).toMatchObject(
    rows(out).map((row, index) => ({
      index,
      deal: Math.floor(index / 2),
      agents: [row.agent_0, row.agent_1],
      rewards: [Number(row.reward_0), Number(row.reward_1)],
      ending: row.ending,
    })),
  );
});

test.each([true, false])(
  'without a folder, records: %s decides whether it gets the record',
  async (wanted) => {
    const seen = [];
    const options = { game: 'kuhn-poker', agents: ['random'], games: 2, records: wanted };
    const { warnings } = await run(tournament, { ...options, onGame: (game) => seen.push('record' in game) });
    expect([seen, warnings]).toEqual([[wanted, wanted], []]);
  },
);

test('it gets no game beyond the verdict of a test, on any number of threads', { tags: 'slow' }, async () => {
  const indices = [];
  const { games } = await play({
    sprt: { elo0: 0, elo1: 100 },
    games: 1000,
    workers: 2,
    onGame: ({ index }) => indices.push(index),
  });
  expect(games).toBeLessThan(1000);
  expect(indices).toEqual([...Array(games).keys()]);
});
