// What the tests of leagues share.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { league } from 'deckhand';
import { at, root, run, write } from '../test-harness.mjs';

/** Rock, paper, scissors. A bot that always picks one of the three is all the strategy there is. */
export const GAME = `import { definePlainGame } from 'deckhand/game';
export default definePlainGame({
  name: 'throws',
  summary: 'Each move beats the one before it.',
  players: 2,
  deck: () => ['x', 'y'],
  setup: (cards) => ({ cards, thrown: [] }),
  toMove: ({ thrown }) => thrown.length % 2,
  legalMoves: () => ['0', '1', '2'],
  play: ({ thrown }, move) => void thrown.push(Number(move)),
  ending: ({ thrown }) => (thrown.length === 2 ? 'thrown' : null),
  endings: ['thrown'],
  score: () => 0,
  winners: ({ thrown: [first, second] }) => [[0, 1], [0], [1]][(first - second + 3) % 3],
});`;

/** `pick` is an expression for the place of its move among the legal ones. */
export const bot = (pick, head = '') =>
  `${head}\nexport default { create: () => ({ chooseMove: (view) => view.legalMoves[${pick}] }) };`;

write('throws.js', GAME);
for (const [pick, name] of ['rock', 'paper', 'scissors'].entries()) write(`${name}.js`, bot(pick));

export const update = (out, options) => run(league, { baseDir: root, ...options, out: at(out) });
export const begin = (out, add, options) => update(out, { game: './throws.js', games: 20, add, ...options });

export const scoreOf = ({ matchups }, agent, opponent) =>
  matchups.find((row) => row.agent === agent && row.opponent === opponent).score;
export const column = ({ standings }, key) =>
  Object.fromEntries(standings.map((row) => [row.agent, row[key]]));

/** Every file under a folder, by name. */
export const tree = (out) =>
  Object.fromEntries(
    readdirSync(at(out), { recursive: true })
      .filter((name) => statSync(at(out, name)).isFile())
      .map((name) => [name, readFileSync(at(out, name), 'latin1')]),
  );
