import { cpSync, existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { at, play, read, resume, rows, shell, write } from '../test-harness.mjs';
import { withInterval } from './common/words.js';
import { readPage, writeReport } from './report.js';
import { folderOf, study } from './test-results.mjs';

let copies = 0;

/** A copy of a kept run, with its files edited. */
function kept(run: string, edits: Record<string, (text: string) => string> = {}): string {
  const name = `kept-${++copies}`;
  cpSync(`fixtures/reports/${run}`, at(name), { recursive: true });
  for (const [file, edit] of Object.entries(edits)) write(`${name}/${file}`, edit(read(name, file)));
  return at(name);
}

const LADDER = 'ladder';
const findings = async (folder: string): Promise<string> => (await readPage(folder)).findings.join('\n');

function resaved(text: string): string {
  const [header, ...rows] = text.replaceAll(',', ';').replaceAll('.', ',').trimEnd().split('\n');
  return ['\ufeffMy results', header, ...rows.reverse()].join('\r\n');
}

test("claims a lead only where the matchup's interval leaves an even score out", async () => {
  expect(await findings(kept(LADDER))).toMatch(/^“mcts” is stronger than each of the other 4.*clean sweep/s);
  const close = (text: string): string => text.replace(/^(mcts,heuristic,\d+),[^,]*,[^,]*/m, '$1,0.55,0.49');
  expect(await findings(kept(LADDER, { 'matchups.csv': close }))).toMatch(
    /not shown to be stronger.*cannot be told apart from “heuristic”/s,
  );
});

test('an interval that only just clears its mark is not rounded onto it', () => {
  expect(withInterval({ value: 0.52, low: 0.5002, high: 0.54 }, { digits: 3, marks: [0.5] })).toBe(
    '0.5200 (0.5002 to 0.5400)',
  );
});

test('files that a spreadsheet saved and sorted give the same page', async () => {
  const edits = { 'standings.csv': resaved, 'matchups.csv': resaved, 'times.csv': resaved };
  const { findings, sections } = await readPage(kept(LADDER, edits));
  const original = await readPage(kept(LADDER));
  expect(findings).toEqual(original.findings);
  expect(sections.map(({ panels }) => panels[0].table)).toEqual(
    original.sections.map(({ panels }) => panels[0].table),
  );
});

test.each([
  ['run.json', (text: string) => text.replace('"format": 1', '"format": 2'), /newer Deckhand/],
  ['run.json', (text: string) => text.slice(0, 40), /cannot read .*run\.json/],
  ['standings.csv', (text: string) => text.replace(/^(mcts),\d+/m, '$1,"1,600"'), /row 2: games is "1,600"/],
  ['matchups.csv', (text: string) => text.replace(/^mcts.*\n/m, ''), /missing or repeated/],
])('a spoilt %s is refused by its cause', async (file, edit, cause) => {
  const refusal = { name: 'InputError', message: expect.stringMatching(cause) };
  await expect(writeReport(kept(LADDER, { [file]: edit }))).rejects.toMatchObject(refusal);
});

test('a study that is spoilt or unfinished is refused', async () => {
  const folder = folderOf('study', study([[{}, 0.5]], 0, { comparisons: 'many' }));
  await expect(writeReport(folder)).rejects.toThrow(/study\.json is spoilt at comparisons/);
  rmSync(at('study/study.json'));
  await expect(writeReport(folder)).rejects.toThrow(/has not finished/);
});

test('a finished study that has kept only its table is reported as that table', async () => {
  cpSync('fixtures/format-1/study', at('table'), { recursive: true });
  rmSync(at('table/study.json'));
  const { findings, sections } = await readPage(at('table'));
  const [{ first_seat_score: score }] = rows('table', 'variants.csv');
  expect(findings).toEqual([expect.stringContaining('no study.json')]);
  expect(sections[0].panels[0].table.rows).toContainEqual([
    'first_seat_score',
    expect.stringMatching(`^${Number(score).toFixed(3)} \\(`),
    expect.any(String),
  ]);
});

test('training is judged against 0 in chips, and says when it was cut short', async () => {
  expect(await findings(kept('training'))).toMatch(/^The model of update 600 .*where 0 is even/s);
  const cut = (text: string): string => text.split('\n').slice(0, 5).join('\n');
  expect(await findings(kept('training', { 'training.csv': cut }))).toMatch(
    /^This run has not finished.*No model has been evaluated/s,
  );
});

test("the test's path ends at its verdict, and a resumed run drops its report", async () => {
  const { out, sprt, games } = await play({ games: 400, sprt: { elo0: 0, elo1: 100 } });
  const panel = async (): Promise<unknown> => (await readPage(at(out))).sections[0].panels[0];
  const drawn = await panel();
  expect(drawn).toHaveProperty(['charts', 0, 'data', 'values', games / 2], { at: games, value: sprt.llr });
  await writeReport(at(out));
  await resume(out);
  expect(existsSync(at(out, 'report.html'))).toBe(false);

  write(`${out}/games.csv`, resaved(read(out, 'games.csv')));
  expect(await panel()).toEqual(drawn);
  rmSync(at(out, 'games.csv'));
  expect(await panel()).toHaveProperty('caption', expect.stringContaining('no games.csv'));
});

test('a run ends with a report, unless told not to', async () => {
  const run = 'deckhand tournament --game kuhn-poker --agents random --games 2 --workers 1 --out alone';
  expect((await shell(run)).stdout).toContain('Report: alone/report.html\n');
  expect(read('alone/report.html')).toContain('played only itself');
  expect((await shell(`${run} --overwrite --no-report`)).status).toBe(0);
  expect(existsSync(at('alone/report.html'))).toBe(false);
});
