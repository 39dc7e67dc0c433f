import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { after, gameOf, positions, viewOf } from '../../agents/test-table.mjs';
import { Encoding } from '../../dist/src/core/features.js';
import { dealtState } from '../../dist/src/core/play.js';
import { Random } from '../../dist/src/core/random.js';

const versionsOf = (game) => [game.features, ...(game.laterFeatures ?? [])];

function encoded(game, state, version = 1) {
  const features = versionsOf(game).find((each) => each.version === version);
  const { position, moves, count, legal } = new Encoding(game, features).read(viewOf(game, state).state);
  const { moveSize } = features;
  const rows = Array.from({ length: count }, (_, index) => [
    ...moves.subarray(index * moveSize, (index + 1) * moveSize),
  ]);
  return { position: [...position], rows, legal: [...legal.subarray(0, count)] };
}

// Stored models read these numbers. If one changes, so must the features' version.
test.each([
  ['rising-seas', 1, '1bcdc9e562fc'],
  ['outer-spade', 1, '521cd58c4843'],
  ['rising-seas', 2, '96cede3df859'],
  ['outer-spade', 2, '49f73c457860'],
  ['kuhn-poker', 1, '361d9d667550'],
  ['leduc-poker', 1, '7d32016e1ee1'],
])('the features of %s are those of version %i', async (name, version, digest) => {
  const game = await gameOf(name);
  const all = Array.from(positions(game, 8), (state) => encoded(game, state, version));
  expect([game.features.version, hash('sha256', JSON.stringify(all)).slice(0, 12)]).toEqual([1, digest]);
});

test.each([
  ['rising-seas', 1, (card) => (card + 5) % 13],
  ['rising-seas', 2, (card) => (card + 5) % 13],
  ['outer-spade', 1, (card) => (card === 0 ? 0 : 1 + ((card + 4) % 12))],
  ['outer-spade', 2, (card) => (card === 0 ? 0 : 12 - ((card + 4) % 12))],
])(
  'in %s, renaming the ranks leaves the position of version %i as it was',
  async (name, version, rotated) => {
    const game = await gameOf(name);
    const random = new Random(1);
    for (let deal = 0; deal < 20; deal++) {
      const deck = [...game.deck];
      random.shuffle(deck);
      const [one, other] = [deck, deck.map(rotated)].map(
        (cards) => encoded(game, dealtState(game, cards), version).position,
      );
      expect(other).toEqual(one.map((value) => expect.closeTo(value, 5)));
    }
  },
);

test.each([
  ['rising-seas', { island: 3, idleLimit: 3, chainLength: 3 }, 1],
  ['rising-seas', { island: 3, idleLimit: 3, tide: 1 }, 2],
  ['outer-spade', { players: 3, handSize: 3 }, 1],
])(
  'in %s, the last three features of a move tell whether it wins, draws or loses at once',
  async (name, rules, version) => {
    const game = await gameOf(name, rules);
    const seen = new Set();
    for (const state of positions(game, 100)) {
      const { rows, legal } = encoded(game, state, version);
      for (const [index, move] of legal.entries()) {
        // A flip may end the game by a card that the mover cannot see.
        if (game.formatMove(move) === 'flip') continue;
        const next = after(game, state, move);
        const reward = game.toMove(next) < 0 ? game.reward(next, game.toMove(state)) : Number.NaN;
        const outcome = [reward === 1, reward > 0 && reward < 1, reward === 0].map(Number).join('');
        seen.add(outcome);
        if (rows[index].slice(-3).join('') !== outcome)
          expect.fail(`${game.formatMove(move)} gives ${outcome}`);
      }
    }
    expect(seen.size).toBe(4);
  },
);
