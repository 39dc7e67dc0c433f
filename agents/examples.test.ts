import { readFileSync } from 'node:fs';
import { tournament } from 'deckhand';
import { expect, test } from 'vitest';

async function againstRandom(game, agent) {
  const agents = [`example=agents/examples/${agent}`, 'random'];
  const { standings } = await tournament({ game, agents, games: 100, workers: 1 });
  return standings.find((row) => row.agent === 'example');
}

test('the ten-line example plays, and its option changes its play', { tags: 'slow' }, async () => {
  const early = await againstRandom('rising-seas', 'patient.ts:lead=1');
  const late = await againstRandom('rising-seas', 'patient.ts:lead=40');
  expect(early).toMatchObject({ games: 100, forfeits: 0 });
  expect(early.score).not.toBe(late.score);
});

test.each(['rising-seas', 'outer-spade'])(
  'the search example beats random in %s',
  { tags: 'slow' },
  async (game) => {
    const { forfeits, score_low } = await againstRandom(game, 'flat-search.ts:samples=10');
    expect(forfeits).toBe(0);
    expect(score_low).toBeGreaterThan(0.5);
  },
);

test('the manual shows the ten-line example as it is', () => {
  expect(readFileSync('docs/agents.md', 'utf8')).toContain(
    readFileSync('agents/examples/patient.ts', 'utf8'),
  );
});
