// A run's folder, when something else happens to it.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { balance } from 'deckhand';
import { expect, test } from 'vitest';
import { learn } from '../learn/test-kit.mjs';
import {
  at,
  contents,
  play,
  read,
  refusal,
  results,
  resume,
  run,
  start,
  untilExists,
  write,
} from '../test-harness.mjs';

// With GATE set, it waits in its 20th game for as long as the file of that name, which it makes, is there.
write(
  'bot.mjs',
  `import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
let games = 0;
export default { async create({ random }) {
  const { GATE } = process.env;
  if (GATE && ++games === 20) for (writeFileSync(GATE, ''); existsSync(GATE); ) await sleep(10);
  return { chooseMove: (view) => random.pick(view.legalMoves) };
} };`,
);

const locksIn = (out) => readdirSync(at(out)).filter((name) => name.startsWith('.lock'));

async function heldRun(out) {
  const flags = `--games 60 --records --move-timeout 3600 --workers 1 --no-report --out ${out}`;
  const { done } = start(`deckhand tournament --game kuhn-poker --agents bot.mjs random ${flags}`, {
    GATE: `${out}.gate`,
  });
  await untilExists(`${out}.gate`);
  return () => {
    rmSync(at(`${out}.gate`));
    return done;
  };
}

test('a copy that is made during a run resumes at once, and the run keeps its own folder', async () => {
  const finish = await heldRun('original');
  try {
    cpSync(at('original'), at('copy'), { recursive: true });
    expect(locksIn('copy').length).toBe(1);
    await resume('copy', { baseDir: at('.') });
    expect(await refusal(resume('original', { baseDir: at('.') }))).toContain('another run');
  } finally {
    expect((await finish()).status).toBe(0);
  }
  expect(results('copy')).toEqual(results('original'));
  expect(locksIn('copy')).toEqual([]);
});

test('a folder that is moved during a run stays locked, and resumes once the run has stopped', async () => {
  const finish = await heldRun('here');
  try {
    renameSync(at('here'), at('there'));
    expect(await refusal(resume('there', { baseDir: at('.') }))).toContain('another run');
  } finally {
    const { status, stderr } = await finish();
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^deckhand: here was moved or deleted .*\n$/m),
    ]);
  }
  expect((await resume('there', { baseDir: at('.') })).games).toBe(60);
  expect(locksIn('there')).toEqual([]);
});

test("another machine's lock is refused, with the file to delete", async () => {
  write('foreign/.lock-1-1-abcd-elsewhere', '');
  expect(await refusal(play({ out: 'foreign' }))).toMatch(
    /on elsewhere.* copy, delete .*\.lock-1-1-abcd-elsewhere/,
  );
  expect(locksIn('foreign').length).toBe(1);
});

test.each(['process.exit(3)', 'throw 3'])('%s leaves no lock', (ending) => {
  write('abrupt/kept', '');
  const code = `await (await import('./dist/src/io/lock.js')).lockFolder(process.argv[1]); console.log('locked'); ${ending}`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', code, at('abrupt')]);
  expect([String(stdout), readdirSync(at('abrupt'))]).toEqual(['locked\n', ['kept']]);
});

test('another kind of run replaces all of a tournament or a study, but never a training', async () => {
  const out = 'reused';
  const study = (options) =>
    run(balance, { game: 'kuhn-poker', agent: 'random', games: 10, out: at(out), ...options });
  await play({ out, records: true });
  expect(await refusal(study({ resume: true }))).toContain('a run of the kind "tournament"');
  await study({ overwrite: true });
  expect(Object.keys(contents(out)).filter((name) => /^(games\.csv|records|standings)/.test(name))).toEqual(
    [],
  );
  await learn(out, { updates: 1, overwrite: true });
  const trained = () => [readdirSync(at(out)), read(out, 'run.json')];
  const before = trained();
  expect(before[0]).not.toContain('study.json');
  expect(await refusal(play({ out, overwrite: true }))).toContain('holds a training run');
  expect(await refusal(study({ overwrite: true }))).toContain('holds a training run');
  expect(trained()).toEqual(before);
  await learn(out, { updates: 1, overwrite: true });
});
