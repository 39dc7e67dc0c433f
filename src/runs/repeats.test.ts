import { balance, rate, writeReport } from 'deckhand';
import { expect, test } from 'vitest';
import { at, play, read, resume, root, run, write } from '../test-harness.mjs';

// Take one or two from a pile of ten. The cards, however many, play no part.
write(
  'pile.ts',
  `import { definePlainGame } from 'deckhand/game';
  export default definePlainGame({
    name: 'pile', players: 2, parameters: { cards: { type: 'integer', default: 1 } },
    deck: ({ cards }) => Array.from({ length: cards }, (_, card) => String(card)),
    setup: (cards) => ({ cards, left: 10, turns: 0 }),
    toMove: ({ turns }) => turns % 2,
    legalMoves: ({ left }) => (left > 1 ? ['1', '2'] : ['1']),
    play(state, move) { state.left -= Number(move); state.turns++; },
    ending: ({ left }) => (left ? null : 'empty'),
    score: () => 0,
    winners: ({ turns }) => [(turns + 1) % 2],
  });`,
);
write(
  'fixed.js',
  `export default { options: { last: { type: 'boolean', default: false } },
    create: ({ options }) => ({ chooseMove: (view) => view.legalMoves.at(options.last ? -1 : 0) }) };`,
);

const FIXED = { game: './pile.ts', agents: ['one=./fixed.js', 'two=./fixed.js:last=true'] };
const TWO_GAMES = /verdicts rest on only 2 distinct games of "one" against "two", played over/;
const ofRepeats = ({ warnings }) => warnings.filter((warning) => warning.includes('distinct'));

test('a verdict on two distinct games says so, also when resumed, rated or reported', async () => {
  const result = await play({ ...FIXED, sprt: { elo0: 0, elo1: 20 }, games: 1000 });
  expect(result.sprt.verdict).not.toBeNull();
  for (const each of [result, await resume(result.out), await rate(at(result.out))])
    expect(ofRepeats(each)).toEqual([expect.stringMatching(TWO_GAMES)]);
  expect(read(await writeReport(at(result.out)))).toContain('only 2 distinct games');
});

test('a shuffle that changes nothing, or a random third agent, does not hide it', async () => {
  const result = await play({
    ...FIXED,
    rules: { cards: 20 },
    agents: [...FIXED.agents, 'random'],
    games: 60,
  });
  expect(ofRepeats(result)).toEqual([expect.stringMatching(TWO_GAMES)]);
});

test.each([
  { game: './pile.ts', agents: ['a=random', 'b=random'] },
  { game: 'kuhn-poker', agents: FIXED.agents.with(0, './fixed.js:last=true') },
  { game: 'rising-seas', agents: FIXED.agents.with(1, 'greedy') },
  { ...FIXED, games: 2 },
])('%j is not warned of', async (options) => {
  expect(ofRepeats(await play({ games: 100, ...options }))).toEqual([]);
});

test('a study says so too, also when resumed', async () => {
  const out = at('study');
  const result = await run(balance, {
    game: './pile.ts',
    agent: './fixed.js',
    games: 30,
    baseDir: root,
    out,
  });
  expect(ofRepeats(result)).toEqual([
    expect.stringContaining('1 distinct game of "./fixed.js" against itself'),
  ]);
  expect((await run(balance, { resume: true, out })).warnings).toEqual(result.warnings);
});

test('a spoilt note of the games seen is started afresh', async () => {
  const { out } = await play({ ...FIXED });
  write(`${out}/execution.json`, JSON.stringify({ baseDir: '..', repeats: [[0, { games: 'many' }]] }));
  expect(ofRepeats(await resume(out, { games: 40 }))).toEqual([expect.stringMatching(TWO_GAMES)]);
});
