import { cpSync, existsSync, rmSync, statSync, truncateSync } from 'node:fs';
import { rate } from 'deckhand';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../core/random.js';
import {
  at,
  contents,
  play,
  read,
  records,
  refusal,
  results,
  resume,
  rows,
  shell,
  start,
  untilExists,
  write,
} from '../test-harness.mjs';

const FILES = {
  'helper.js': 'export const EVERY = 7;',
  'model.bin': 'weights',
  // It forfeits now and then. With STALL set, it stops in mid-move after some games.
  'bot.ts': `import { writeFileSync } from 'node:fs';
import { EVERY } from './helper.js';
let games = 0;
export default {
  options: { model: { type: 'file', default: 'model.bin' }, depth: { type: 'integer', default: 1 } },
  create({ seed, random }) {
    games++;
    return { chooseMove(view) {
      if (process.env.STALL && games === 40) { writeFileSync(process.env.STALL, ''); for (;;); }
      if (seed % EVERY === 0) throw new Error('é, "quoted"');
      return random.pick(view.legalMoves);
    } };
  },
};`,
};
for (const [name, text] of Object.entries(FILES)) write(name, text);

const OPTIONS = { agents: ['é=./bot.ts', 'random'], games: 120, records: true, moveTimeout: 3600 };
const command = (out) =>
  `deckhand tournament --game rising-seas --agents é=./bot.ts random --games 120 --records --move-timeout 3600 --workers 1 --out ${out}`;

let whole: Record<string, string>;
beforeAll(async () => {
  await play({ ...OPTIONS, out: 'whole' });
  whole = results('whole');
});

function copy() {
  rmSync(at('copy'), { recursive: true, force: true });
  cpSync(at('whole'), at('copy'), { recursive: true });
  return 'copy';
}

async function expectResumes(out, options) {
  await resume(out, options);
  expect(results(out)).toEqual(whole);
}

async function stalled(out) {
  const run = start(command(out), { STALL: `${out}.stalled` });
  await untilExists(`${out}.stalled`);
  return run;
}

test('Ctrl-C stops a run in the middle of an endless move, and the printed command finishes it', {
  tags: 'slow',
}, async () => {
  const { child, done } = await stalled('interrupted');
  child.kill('SIGINT');
  const { status, stderr } = await done;
  expect(status).toBe(130);
  expect(rows('interrupted').length).toBeLessThan(40);
  expect((await shell(/Go on with: (.*)/.exec(stderr)[1])).status).toBe(0);
  expect(results('interrupted')).toEqual(whole);
});

test('a live run keeps others out of its folder, and a killed one resumes', { tags: 'slow' }, async () => {
  const { child, done } = await stalled('killed');
  try {
    expect(await refusal(resume('killed'))).toContain(`another run (process ${child.pid} `);
    expect(await refusal(play({ out: 'killed', overwrite: true }))).toContain('another run');
  } finally {
    child.kill('SIGKILL');
  }
  expect((await done).signal).toBe('SIGKILL');
  await expectResumes('killed', { workers: 2 });
});

test('of two runs that start together, one is refused', async () => {
  const both = await Promise.allSettled([1, 2].map(() => play({ ...OPTIONS, out: 'race' })));
  expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(results('race')).toEqual(whole);
});

test('a run that has no room to write says so, and resumes', async () => {
  const { status, stderr } = await shell(`ulimit -f 20; ${command('full')}`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/deckhand: no room to write full .* Go on with: .*\n$/);
  expect(read('full/records.jsonl').endsWith('\n')).toBe(false);
  await expectResumes('full');
});

test('an aborted library call resumes, and counts its earlier games', async () => {
  const stop = new AbortController();
  const onProgress = ({ played }) => played > 20 && stop.abort();
  await expect(play({ ...OPTIONS, out: 'aborted', signal: stop.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
  const kept = rows('aborted').length;
  const seen = [];
  await expectResumes('aborted', { onProgress: ({ played }) => seen.push(played) });
  expect([kept < 120, seen[0]]).toEqual([true, kept]);
});

test('a finished run extends to more games', async () => {
  const { out } = await play({ ...OPTIONS, games: 31 });
  await expectResumes(out, { games: 120 });
});

const random = new Random('cuts');
test.each([
  ['games.csv', () => 0],
  ['games.csv', () => 17],
  ['games.csv', (size) => size - 1],
  ['games.csv', (size) => random.below(size)],
  ['records.jsonl', (size) => random.below(size)],
  ['forfeits.jsonl', (size) => random.below(size)],
])('a cut in %s is mended (%#)', async (name, where) => {
  const path = at(copy(), name);
  truncateSync(path, where(statSync(path).size));
  await expectResumes('copy');
});

test('so are cuts in all files at once, with the zeros that a power cut leaves', async () => {
  for (const name of Object.keys(contents(copy())).filter((each) => each !== 'run.json')) {
    const { size } = statSync(at('copy', name));
    truncateSync(at('copy', name), random.below(size));
    truncateSync(at('copy', name), size);
  }
  await expectResumes('copy', { baseDir: at() });
});

async function expectRefused(out, message, options) {
  const before = contents(out);
  expect(await refusal(resume(out, options))).toContain(message);
  expect(contents(out)).toEqual(before);
}

test.each([
  [{ game: 'outer-spade' }, 'game was "rising-seas"'],
  [{ agents: ['random', 'é=./bot.ts'], baseDir: at() }, 'agents was ["é","random"]'],
  [{ games: 100 }, 'games was 120 and can only grow'],
])('a resume with %j is refused', (options, message) => expectRefused('whole', message, options));

test('every changed setting and edited file is named', async () => {
  for (const [name, text] of Object.entries(FILES)) write(`edited/${name}`, `${text}\n`);
  const before = contents('whole');
  const message = await refusal(
    resume('whole', {
      agents: ['é=./bot.ts:depth=2', 'random'],
      baseDir: at('edited'),
      rules: { komi: 1.5 },
      seed: 2,
      records: false,
      gauntlet: true,
      sprt: { elo0: 0, elo1: 5 },
      moveTimeout: 5,
    }),
  );
  for (const setting of [
    'option depth of agent "é"',
    'rule komi',
    'seed',
    'records',
    'gauntlet',
    'sprt',
    'move-timeout',
  ])
    expect(message).toContain(`${setting} was `);
  for (const name of Object.keys(FILES))
    expect(message).toContain(`the file ${name} of agent "é" has changed`);
  expect(contents('whole')).toEqual(before);
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
test.each([
  [
    'games.csv',
    'saved by a spreadsheet',
    (text) => `\ufeff${text.replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
  ],
  ['games.csv', 'line 1 of', utf16],
  ['games.csv', 'line 7 of', (text) => text.replace(/^5,.*\n/m, '')],
  ['records.jsonl', 'has been edited', utf16],
  ['run.json', 'cannot read', (text) => text.slice(0, 99)],
  ['run.json', 'from a newer Deckhand', (text) => text.replace('"format": 1', '"format": 2')],
  ['run.json', 'does not describe a tournament', (text) => text.replace('"options"', '"choices"')],
])('an edited %s is refused and left alone: %s', async (name, message, edit) => {
  write(`${copy()}/${name}`, edit(read('whole', name)));
  await expectRefused('copy', message);
});

test('there is nothing to resume in a missing folder', async () => {
  expect(await refusal(resume('nowhere'))).toContain('there is no run to resume');
  expect(existsSync(at('nowhere'))).toBe(false);
});

// Never write this folder again: it stands for the runs that users have on their disks.
test('a run in format 1, killed in mid-line, still rates and resumes', async () => {
  cpSync('fixtures/format-1/tournament', at('old'), { recursive: true });
  expect(await rate(at('old/run'))).toMatchObject({
    games: 8,
    standings: [{ agent: 'greedy' }, { agent: 'bot', forfeits: 1 }],
  });
  await resume('old/run');
  expect(read('old/run/games.csv')).toBe(read('old/finished.csv'));
  expect(records('old/run').map(({ index }) => index)).toEqual([...Array(12).keys()]);
});
