import { expect, test } from 'vitest';
import { after, gameOf, listMoves, positions, viewOf } from '../../../agents/test-table.mjs';
import { Encoding } from '../../../dist/src/core/features.js';
import { KnownHand } from '../../../dist/src/games/rising-seas/forecast.js';
import { Shore, Windows } from '../../../dist/src/games/rising-seas/shore.js';

/** Where the features of a move keep these. */
const STEP = { rivalThreat: 11, capture: 68, haul: 69 };

function* movesOf(game, games) {
  const [features] = game.laterFeatures;
  const encoding = new Encoding(game, features);
  for (const state of positions(game, games)) {
    const { legal, count, moves } = encoding.read(viewOf(game, state).state);
    for (let index = 0; index < count; index++)
      yield { state, move: legal[index], row: moves.subarray(index * features.moveSize) };
  }
}

const gain = (game, state, move) =>
  game.score(after(game, state, move), game.toMove(state)) - game.score(state, game.toMove(state));

test('the windows that one card or two complete are those that trying every place finds', async () => {
  const game = await gameOf('rising-seas', { tide: 2 });
  const shore = new Shore(game);
  const found = new Windows();
  const isChain = (ranks) => ranks.every((rank, at) => at === 0 || (game.links[rank] >> ranks[at - 1]) & 1);
  let step = 0;
  for (const state of positions(game, 3)) {
    const [a, b, put] = [step % 13, (step * 5) % 13, (step++ * 7) % 13];
    shore.read(state);
    shore.trySwap(step % shore.size, put);
    const ring = [...shore.ranks.subarray(0, shore.size)].with(step % shore.size, put);
    shore.findWindows(
      shore.fitting(1 << a),
      shore.fitting(1 << b),
      Boolean((game.links[a] >> b) & 1),
      5,
      found,
    );
    for (let length = 2; length <= Math.min(5, shore.size); length++) {
      const holes = [...Array(length).keys()];
      const windows = ring.map((_, first) => holes.map((offset) => ring[(first + offset) % ring.length]));
      const setOf = (test) => windows.reduce((set, window, first) => set | (test(window) << first), 0);
      const completes = (window, rank) => holes.some((hole) => isChain(window.with(hole, rank)));
      const byTwo = (window) =>
        holes.some((i) => holes.some((j) => i !== j && isChain(window.with(i, a).with(j, b))));
      const open = [...Array(13).keys()].filter((rank) => windows.some((window) => completes(window, rank)));
      expect([found.byOne[length], found.byTwo[length], shore.openRanks(length)]).toEqual([
        setOf((window) => completes(window, a) || completes(window, b)),
        setOf(byTwo),
        open.reduce((set, rank) => set | (1 << rank), 0),
      ]);
    }
  }
});

test('a move is known to leave the rival a capture just when, under the tide, it does', async () => {
  const game = await gameOf('rising-seas', { tide: 3, chainLength: 5, openHands: true, island: 4 });
  const seen = new Set();
  for (const { state, move, row } of movesOf(game, 2)) {
    const next = after(game, state, move);
    if (row[STEP.capture] || game.toMove(next) < 0) continue;
    const captures = listMoves(game, next).some((reply) => game.greed(next, reply) > 0);
    seen.add(captures);
    if (row[STEP.rivalThreat] !== +captures) expect.fail(`${game.formatMove(move)} is misjudged`);
  }
  expect(seen.size).toBe(2);
});

test('a capture is seen with the cascade that the known cards make, and with no more than it takes', async () => {
  const game = await gameOf('rising-seas', { cascade: true, chainLength: 3 });
  let cascades = 0;
  for (const { state, move, row } of movesOf(game, 6)) {
    const [alone, foreseen] = [Math.max(0, game.greed(state, move)), 8 * row[STEP.haul]];
    if (foreseen < alone || foreseen > 0 !== gain(game, state, move) > 0) expect.fail(game.formatMove(move));
    cascades += foreseen > alone && foreseen === gain(game, state, move);
  }
  expect(cascades).toBeGreaterThan(10);
});

test('one known card is not taken for two', () => {
  const hand = new KnownHand();
  const cards = (ranks, known) => {
    hand.set(ranks, known);
    return [hand.first, hand.second];
  };
  expect([cards(4, 1), cards(4, 2), cards(12, 2)]).toEqual([
    [4, 0],
    [4, 4],
    [4, 8],
  ]);
});
