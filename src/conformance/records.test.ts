import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replay } from '../../dist/src/records/replay.js';

// Two separately written implementations of the rules produced and checked these games.
test.each([
  ['rising-seas', 111],
  ['outer-spade', 103],
])('every reference game of %s replays exactly', async (game, games) => {
  const lines = readFileSync(`fixtures/records/${game}.jsonl`, 'utf8').trim().split('\n');
  expect(lines).toHaveLength(games);
  for (const [index, line] of lines.entries()) {
    const record = JSON.parse(line);
    const { steps, ...end } = await replay(record);
    const where = `line ${index + 1}, which covers ${record.covers}`;
    const toMove = steps.map(({ player }) => player);
    const legalCounts = steps.map(({ legal }) => legal.length);
    expect({ toMove, legalCounts, ...end }, where).toEqual(record.expect);
    expect(
      steps.map(({ move }) => move),
      where,
    ).toEqual(record.moves);
  }
});
