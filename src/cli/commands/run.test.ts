import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'deckhand-run-'));
afterAll(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, 'study'));
writeFileSync(
  join(folder, 'study/bot.js'),
  'export default { create: () => ({ chooseMove: (view) => view.moveAt(0) }) };',
);

const read = (path) => readFileSync(join(folder, path), 'utf8');
const deckhand = (...words) =>
  spawnSync(process.execPath, [resolve('bin/deckhand.js'), ...words], { cwd: folder, encoding: 'utf8' });

function run(lines, ...flags) {
  writeFileSync(join(folder, 'study/trial.yaml'), ['game: rising-seas', 'workers: 1', ...lines].join('\n'));
  return deckhand('run', 'study/trial.yaml', ...flags);
}

test('a file plays the same games as the command line, from its own folder, and flags override it', {
  tags: 'slow',
}, () => {
  const lines = ['agents: [bot=./bot.js, greedy]', 'games: 4', 'seed: 3', 'out: first', 'rules: {komi: 1}'];
  expect(run(lines, '--seed', '7').status).toBe(0);
  expect(run(lines, '--seed', '7', '--games', '8', '--resume').status).toBe(0);
  const same =
    '--game rising-seas --agents bot=study/bot.js greedy --rule komi=1 --games 8 --seed 7 --out second';
  expect(deckhand('tournament', ...same.split(' '), '--workers', '1').status).toBe(0);
  expect(read('study/first/games.csv')).toBe(read('second/games.csv'));

  const { status, stderr } = run(lines.slice(0, -1), '--seed', '7', '--games', '10', '--resume');
  expect([status, stderr]).toEqual([2, expect.stringContaining('rule komi was 1')]);
});

test('without `out`, a run goes to a new folder under results/', () => {
  const { out } = JSON.parse(run(['agents: [random]', 'games: 2'], '--json').stdout);
  expect(out).toMatch(/^results.rising-seas-/);
  expect(existsSync(join(folder, out, 'standings.csv'))).toBe(true);
});

test.each([
  ['plain-mcts:iteration=5', 'Did you mean "iterations"'],
  ['./absent.ts', 'there is no file'],
])('an error in loading %s names its line, and nothing is written', (agent, fix) => {
  const { status, stderr } = run(['out: never', 'agents:', '  - greedy', `  - ${agent}`]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^deckhand: study.trial.yaml, line 6: agents\[1\]: .*\n$/);
  expect(stderr).toContain(fix);
  expect(existsSync(join(folder, 'study/never'))).toBe(false);
});
