import { expect, test } from 'vitest';
import policy from '../dist/agents/policy.js';
import policyMcts from '../dist/agents/policy-mcts.js';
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

const SEARCH = { iterations: 100 };

// A run resumes only with the version that began it. If these change, with the code or a shipped model, raise it.
test.each([
  ['rising-seas', 'ccc41a9dfffe', '2ce2b626d761'],
  ['outer-spade', '1d3adaefd8ea', 'b94180ecaa85'],
])('in %s, both play as their version 1 does', async (name, alone, searching) => {
  const game = await gameOf(name);
  expect([policy.version, policyMcts.version]).toEqual([1, 1]);
  expect([fingerprint(policy, game, 4), fingerprint(policyMcts, game, 2, SEARCH)]).toEqual([
    alone,
    searching,
  ]);
});

test('both take a winning capture, under rules that the model never saw', async () => {
  const game = await gameOf('rising-seas', PUZZLES.rules);
  const view = viewOf(game, stateOf(game, PUZZLES.capture));
  for (const agent of [policy, policyMcts]) {
    expect(game.formatMove(playerOf(agent, game, 1).chooseMove(view))).toBe(PUZZLES.capture.win);
    expect(game.formatMove(playerOf(agent, game, 1).analyze(view)[0].move)).toBe(PUZZLES.capture.win);
  }
});

test('both play legal moves at a table of five', async () => {
  const game = await gameOf('outer-spade', { players: 5 });
  expect(selfPlay(policy, game, 1).length).toBeGreaterThan(10);
  expect(selfPlay(policyMcts, game, 1, SEARCH).length).toBeGreaterThan(10);
});

test('play=best keeps to the likeliest moves of play=sample', async () => {
  const game = await gameOf('outer-spade');
  const [best, sampling] = ['best', 'sample'].map((play) => playerOf(policy, game, 1, { play }));
  for (const state of positions(game, 2)) {
    const chances = sampling.probabilities(viewOf(game, state));
    expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1);
    expect(best.probabilities(viewOf(game, state)).map(Boolean)).toEqual(
      chances.map((chance) => chance === Math.max(...chances)),
    );
  }
});
