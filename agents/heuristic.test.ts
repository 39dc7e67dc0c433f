import { expect, test } from 'vitest';
import greedy from '../dist/agents/greedy.js';
import heuristic from '../dist/agents/heuristic.js';
import { moveBuffer } from '../dist/src/core/game.js';
import {
  fingerprint,
  gameOf,
  PUZZLES,
  playerOf,
  positions,
  selfPlay,
  stateOf,
  viewOf,
} from './test-table.mjs';

test.each(['rising-seas', 'outer-spade'])('in %s it plays a move of the highest merit', async (name) => {
  const game = await gameOf(name);
  const player = playerOf(heuristic, game, 1);
  const moves = moveBuffer(game);
  const merits = new Float64Array(game.maxMoves);
  for (const state of positions(game, 5)) {
    const count = game.strategy.rateMoves(state, moves, merits);
    const place = moves.subarray(0, count).indexOf(player.chooseMove(viewOf(game, state)));
    expect(merits[place]).toBe(Math.max(...merits.subarray(0, count)));
  }
});

test('it takes a winning capture', async () => {
  const game = await gameOf('rising-seas', PUZZLES.rules);
  const view = viewOf(game, stateOf(game, PUZZLES.capture));
  expect(game.formatMove(playerOf(heuristic, game, 1).chooseMove(view))).toBe(PUZZLES.capture.win);
});

test('ties are broken evenly', () => {
  const rateMoves = (_state, out, merits) => {
    out.set([0, 1, 2, 3, 4, 5]);
    merits.set([0, 0, 1, 0.5, 1, 1]);
    return 6;
  };
  const player = playerOf(heuristic, { maxMoves: 6, strategy: { rateMoves } }, 1);
  const counts = [0, 0, 0, 0, 0, 0];
  for (let left = 3000; left > 0; left--) counts[player.chooseMove({ moveCount: 6 })]++;
  expect(counts[0] + counts[1] + counts[3]).toBe(0);
  // Four standard deviations.
  for (const move of [2, 4, 5]) expect(Math.abs(counts[move] - 1000)).toBeLessThan(104);
});

test('in a game without a strategy it plays as greedy', async () => {
  const game = await gameOf('leduc-poker');
  for (let seed = 0; seed < 20; seed++)
    expect(selfPlay(heuristic, game, seed)).toEqual(selfPlay(greedy, game, seed));
});

// Published runs rest on this play. If it must change, raise the agent's version and add prints for it.
test.each([
  ['rising-seas', {}, { 1: '755c46d1fd11' }],
  ['rising-seas', { island: 4, handSize: 3, chainLength: 5, komi: 0.5 }, { 1: 'ed8244d07f83' }],
  ['outer-spade', {}, { 1: 'c315b6b251b3' }],
  ['outer-spade', { players: 4 }, { 1: '7361f5f7819f' }],
])('its play in %s %j is that of its version', async (name, rules, prints) => {
  expect(fingerprint(heuristic, await gameOf(name, rules), 30)).toBe(prints[heuristic.version]);
});
