import { expect, test } from 'vitest';
// Built code: the engines run many times slower under vitest's module transform.
import { gameOf, listMoves, positions, Random } from '../../../agents/test-table.mjs';
import { gameChecks } from '../../../dist/src/conformance/index.js';
import { moveBuffer } from '../../../dist/src/core/game.js';
import outerSpade from '../../../dist/src/games/outer-spade/index.js';

for (const { name, run } of gameChecks(outerSpade, { seed: 2, runs: 25 })) {
  if (name.startsWith('a strategy')) test(name, run);
}

const VARIANTS = [
  {},
  { players: 5, allowEqual: true, panels: 2 },
  { players: 3, alienTiming: 'own-turn', playedAlien: 'discard', mustPlace: true, flipLimit: 'panels' },
];

function ratings(game, state) {
  const moves = moveBuffer(game);
  const merits = new Float64Array(game.maxMoves);
  const length = game.strategy.rateMoves(state, moves, merits);
  return Array.from({ length }, (_, at) => ({ move: moves[at], merit: merits[at] }));
}

test.each(VARIANTS)('under %j, rateMoves rates every legal move', async (rules) => {
  const game = await gameOf('outer-spade', rules);
  for (const state of positions(game, 5)) {
    const rated = ratings(game, state).map(({ move }) => move);
    expect(rated.sort()).toEqual(listMoves(game, state).sort());
  }
});

test.each(VARIANTS)('under %j, evaluate pays what best-rated moves lead to by the rules', async (rules) => {
  const game = await gameOf('outer-spade', rules);
  const values = new Float64Array(game.players);
  for (const start of positions(game, 3)) {
    game.strategy.evaluate(start.slice(), new Random(1), values);
    const state = start.slice();
    while (game.toMove(state) >= 0) {
      const [first, ...rest] = ratings(game, state);
      // A tie goes to the first move, and otherwise to the last.
      const best = rest.reduceRight((top, each) => (each.merit > top.merit ? each : top), first);
      game.apply(state, best.move);
    }
    expect([...values]).toEqual(Array.from(values, (_, seat) => game.reward(state, seat)));
  }
});
