import { expect, test } from 'vitest';
import { gameOf, stateOf } from '../../../agents/test-table.mjs';
import { handAt } from '../../../dist/src/games/outer-spade/layout.js';
import { declined } from '../../../dist/src/games/outer-spade/memory.js';

const RULES = { alienTiming: 'own-turn', handSize: 3, panels: 2, idleRounds: 9 };
/** The Inner Core is a 5, seat 0 holds 6 9 9, and seat 1 holds 7 Q A. */
const deck = '5 K K 6 9 9 7 Q A 2 2 2 2 3 3 3 3 4 4 4 4';

test.each([
  ['end', ['4 6', '4 6', '4 6', '4 6']],
  ['draw', ['', '', '', '']],
  ['end end draw', ['', '4 6', '4 6', '4 6']],
  ['end end draw place:6 end', ['5 7', '4 5 6 7', '4 5 6 7', '4 5 6 7']],
  ['place:6 end place:7 end draw end end draw', ['', '6 8', '5 6 7 8', '5 6 7 8']],
  ['place:6 flip', ['5 7', '5 7', '5 7', '5 7']],
  ['end alien>0', ['', '', '', '']],
])('after %s, seat 0 has declined these ranks since each of its last draws', async (moves, expected) => {
  const game = await gameOf('outer-spade', RULES);
  const state = stateOf(game, { deck, moves });
  const names = (ranks) => game.cardNames.filter((_, rank) => (ranks >> rank) & 1).join(' ');
  expect([0, 1, 2, 3].map((draws) => names(declined(state, handAt(0), draws)))).toEqual(expected);
});
