import { existsSync } from 'node:fs';
import { solve } from 'deckhand';
import { expect, test } from 'vitest';
import { at, read, refusal } from '../test-harness.mjs';

const KUHN = { game: 'kuhn-poker', iterations: 10 };

test('solve returns the policy that it saves, and needs no file', async () => {
  const { policy, exploitability } = await solve(KUHN);
  expect(exploitability).toBeCloseTo(0.0326870907, 9);
  await solve({ ...KUHN, out: at('kuhn.json') });
  expect(JSON.parse(read('kuhn.json')).policy).toEqual(policy);
});

test('bad input is refused, and an aborted call saves nothing', async () => {
  expect(await refusal(solve({ ...KUHN, iteration: 5 }))).toContain('Did you mean "iterations"?');
  expect(await refusal(solve({ ...KUHN, iterations: 0 }))).toContain('iterations must be');
  const stop = new AbortController();
  const onProgress = () => stop.abort(new Error('enough'));
  const endless = { ...KUHN, iterations: 1e9, out: at('never.json'), signal: stop.signal, onProgress };
  await expect(solve(endless)).rejects.toThrow('enough');
  expect(existsSync(at('never.json'))).toBe(false);
});
