// @module-tag slow
import { existsSync, readdirSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { at, play, read, rows, shell, start, write } from '../../test-harness.mjs';

// It logs, and now and then forfeits, which brings a warning.
write(
  'noisy.mjs',
  `export default { create: ({ seed }) => ({ chooseMove(view) {
    console.log('thinking');
    if (seed % 9 === 0) throw new Error('unlucky');
    return view.legalMoves[0];
  } }) };`,
);
// As a game's module might, this logs on the main thread while the run is under way.
write(
  'logs.cjs',
  `if (require('node:worker_threads').isMainThread && process.argv[2] === 'tournament')
  setInterval(() => require('node:fs').existsSync(process.env.OUT + '/run.json') && console.log('log'), 1).unref();`,
);

const tournament = (out) =>
  `deckhand tournament --game kuhn-poker --agents noisy.mjs random --games 40 --workers 1 --no-report --out ${out}`;
const hasFullDevice = existsSync('/dev/full');

beforeAll(() => play({ out: 'stored', games: 20, records: true }));

function withClosed(stream, line, env) {
  const { child, done } = start(line, env);
  child[stream].destroy();
  return done;
}

function expectWhole(out) {
  expect(rows(out).length).toBe(40);
  expect(rows(out, 'standings.csv').length).toBe(2);
  expect(readdirSync(at(out)).filter((name) => name.startsWith('.lock'))).toEqual([]);
}

test('a run whose standard output is closed finishes, and says where its results are', async () => {
  const env = { NODE_OPTIONS: '--require ./logs.cjs', OUT: 'no-reader' };
  const { status, stderr } = await withClosed('stdout', tournament('no-reader'), env);
  expect(status).toBe(0);
  expect(stderr).toContain('deckhand: standard output is closed. The results are in no-reader\n');
  expectWhole('no-reader');
});

test('any other command stops quietly', async () => {
  const { status, stderr } = await withClosed('stdout', 'deckhand replay stored/records.jsonl');
  expect([status, stderr]).toEqual([0, '']);
});

test('without standard error, a run finishes and bad input keeps its status', async () => {
  expect((await withClosed('stderr', tournament('no-log'))).status).toBe(0);
  expectWhole('no-log');
  expect((await withClosed('stderr', 'deckhand tornament')).status).toBe(2);
});

test.skipIf(!hasFullDevice)('a run finishes though its outputs are full', async () => {
  const { status, stderr } = await shell(`${tournament('full-out')} --json > /dev/full`);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /\ndeckhand: cannot write to standard output \(ENOSPC.*\)\. The results are in full-out\n/,
  );
  expect(stderr).not.toMatch(/^\s+at /m);
  expectWhole('full-out');
  expect((await shell(`${tournament('full-log')} 2> /dev/full`)).status).toBe(0);
  expectWhole('full-log');
});

test.skipIf(!hasFullDevice).each(['--help', 'games'])('%s says that its output is full', async (words) => {
  const { status, stderr } = await shell(`deckhand ${words} > /dev/full`);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^deckhand: cannot write to standard output .*\n$/),
  ]);
});

test('output that is cut short by its last write is a failure', async () => {
  const { status, stderr } = await shell('ulimit -f 1; deckhand games --json > cut.json');
  expect(read('cut.json')).toMatch(/^[[{]/);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^deckhand: cannot write to standard output .*\n$/),
  ]);
});

test.each([
  ['solve --game kuhn-poker --iterations 1 --out made/policy.json', 'made'],
  ['export stored --out made/data', 'made'],
  ['tournament --game kuhn-poker --agents random --workers 1 --out made/run', 'made/run'],
  ['report stored', 'stored'],
])('%s, with no room, says so and leaves nothing behind', async (words, folder) => {
  const names = () => (existsSync(at(folder)) ? readdirSync(at(folder)) : []);
  const before = names();
  const { status, stderr } = await shell(`ulimit -f 0; deckhand ${words}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^deckhand: no room to write .*\n$/)]);
  expect(names()).toEqual(before);
});
