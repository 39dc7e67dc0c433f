import { expect, test } from 'vitest';
// Built code: the engines run many times slower under vitest's module transform.
import greedy from '../dist/agents/greedy.js';
import { createVariant } from '../dist/src/core/game.js';
import { dealtState, listMoves, shuffledDeck } from '../dist/src/core/play.js';
import { Random } from '../dist/src/core/random.js';
import { SeatView } from '../dist/src/core/view.js';
import outerSpade from '../dist/src/games/outer-spade/index.js';
import risingSeas from '../dist/src/games/rising-seas/index.js';

function choose(game, state, random) {
  return greedy.create({ game, random }).chooseMove(new SeatView(game, game.toMove(state)).update(state));
}

function* positions(game, games, random) {
  for (let left = games; left > 0; left--) {
    const state = dealtState(game, shuffledDeck(game, random));
    for (; game.toMove(state) >= 0; game.apply(state, random.pick(listMoves(game, state)))) yield state;
  }
}

test.each([{}, { chainLength: 3, strandedScore: false }, { chainLength: 3, cascade: true }])(
  'in Rising Seas %j it takes the most cards, cascades ignored, and always swaps on the shore',
  (rules) => {
    const { game } = createVariant(risingSeas, rules);
    // The true gain of each move, by playing it.
    const { game: judge } = createVariant(risingSeas, { ...rules, cascade: false });
    const random = new Random('most cards');
    const after = judge.newState();
    let captures = 0;
    for (const state of positions(game, 30, random)) {
      const seat = game.toMove(state);
      const gain = (move) => {
        judge.copy(state, after);
        judge.apply(after, move);
        return judge.score(after, seat) - judge.score(state, seat);
      };
      const move = choose(game, state, random);
      expect(game.formatMove(move)).toContain('@');
      expect(gain(move)).toBe(Math.max(...listMoves(game, state).map(gain)));
      if (gain(move) > 0) captures++;
    }
    expect(captures).toBeGreaterThan(100);
  },
);

test('in Outer Spade it takes the first kind of move on its list, and never flips', () => {
  const order = ['alien', 'give', 'cover', 'place', 'draw', 'wait', 'end', 'take'];
  const { game } = createVariant(outerSpade, { players: 3, panels: 2, allowEqual: true });
  const random = new Random('order');
  const kindOf = (move) => game.formatMove(move).split(/[:>]/)[0];
  const chosen = new Set();
  for (const state of positions(game, 100, random)) {
    const offered = listMoves(game, state).map(kindOf);
    const kind = kindOf(choose(game, state, random));
    expect(kind).toBe(order.find((each) => offered.includes(each)));
    chosen.add(kind);
  }
  expect(chosen).toEqual(new Set(order));
});

test('ties are broken evenly', () => {
  const { game } = createVariant(outerSpade, { players: 5 });
  const random = new Random('ties');
  // Seat 1 answers first, and holds an ace that it can aim at four rivals.
  const holdsAce = (each) => game.observe(each, 1).hand.includes('A');
  const state = Array.from({ length: 20 }, () => dealtState(game, shuffledDeck(game, random))).find(holdsAce);
  const counts = new Map();
  for (let left = 4000; left > 0; left--) {
    const move = choose(game, state, random);
    counts.set(move, (counts.get(move) ?? 0) + 1);
  }
  expect(counts.size).toBe(4);
  // Four standard deviations.
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(110);
});
