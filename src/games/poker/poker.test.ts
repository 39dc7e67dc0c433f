import { expect, test } from 'vitest';
import { createVariant } from '../../core/game.js';
import { dealtState, listMoves, playOut, playRandomly } from '../../core/play.js';
import { Random } from '../../core/random.js';
import { SeatView } from '../../core/view.js';
import kuhnPoker from './kuhn.js';
import leducPoker from './leduc.js';

const { game: kuhn } = createVariant(kuhnPoker);
const { game: leduc } = createVariant(leducPoker);
const words = (text) => text.split(' ').filter(Boolean);

function play(game, cards, moves) {
  const state = dealtState(
    game,
    words(cards).map((name) => game.cardNames.indexOf(name)),
  );
  for (const move of words(moves).map((text) => game.parseMove(text))) {
    expect(listMoves(game, state)).toContain(move);
    game.apply(state, move);
  }
  return state;
}

const viewOf = (game, state, seat = game.toMove(state)) => new SeatView(game, seat).update(state);

test.each([
  ['K J', 'check check', 1, 'showdown', kuhn],
  ['Q K', 'check bet call', -2, 'showdown', kuhn],
  ['J K', 'bet fold', 1, 'fold', kuhn],
  ['Js Kh Jh', 'bet raise call bet raise call', 13, 'showdown', leduc],
  ['Js Kh Qh', 'check check check bet call', -5, 'showdown', leduc],
  ['Qs Qh Ks', 'bet call check check', 0, 'showdown', leduc],
  ['Ks Jh Kh', 'bet call bet raise fold', -7, 'fold', leduc],
])('%s, %s pays seat 0 %i', (cards, moves, chips, ending, game) => {
  const state = play(game, cards, moves);
  expect([game.reward(state, 0), game.reward(state, 1), game.ending(state)]).toEqual([
    chips,
    0 - chips,
    ending,
  ]);
});

test('the bounds are the largest pots', () => {
  expect(kuhn.rewards).toEqual({ kind: 'chips', min: -2, max: 2 });
  expect(leduc.rewards).toEqual({ kind: 'chips', min: -13, max: 13 });
});

test('only a showdown shows the rival card, and only a second round the board', () => {
  const seen = (moves) => viewOf(leduc, play(leduc, 'Js Kh Qh', moves), 0).observation;
  expect(seen('bet fold')).toMatchObject({ card: 'Js', rivalCard: null, board: null });
  expect(seen('bet call bet fold')).toMatchObject({ rivalCard: null, board: 'Qh' });
  expect(seen('bet call check check')).toEqual({
    seat: 0,
    toMove: null,
    card: 'Js',
    rivalCard: 'Kh',
    board: 'Qh',
    stakes: [3, 3],
    betting: [
      ['bet', 'call'],
      ['check', 'check'],
    ],
  });
});

test('the key and the drawing show what the mover knows', () => {
  const { state } = viewOf(leduc, play(leduc, 'Js Kh Qh', 'bet call check'));
  expect(leduc.informationKey(state)).toBe('Kh bet call / Qh check');
  expect(leduc.draw(state).split('\n')).toEqual([
    '  seat 0: ?, stake 3',
    '> seat 1: Kh, stake 3',
    '  board: Qh',
    '  betting: bet call / check',
  ]);
});

test('samples are uniform over the hidden cards', () => {
  const view = viewOf(leduc, play(leduc, 'Js Kh Qh', 'bet'));
  const random = new Random('samples');
  const counts = new Map();
  for (let left = 20_000; left > 0; left--) {
    const cards = String(leduc.cards(view.sample(random)));
    counts.set(cards, (counts.get(cards) ?? 0) + 1);
  }
  expect(counts.size).toBe(5 * 4);
  // Four standard deviations.
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(124);
});

test('the fused playout is the plain one', () => {
  const [one, other] = [new Random(1), new Random(1)];
  for (let left = 500; left > 0; left--) {
    const [fused, plain] = [dealtState(leduc, leduc.deck), dealtState(leduc, leduc.deck)];
    playOut(leduc, fused, one);
    playRandomly(leduc, plain, other, new Uint16Array(3));
    expect(fused).toEqual(plain);
  }
});

test.each([
  ['K Q', '', { check: 1, bet: 2 }, kuhn],
  ['K Q', 'bet', { fold: -1, call: 0 }, kuhn],
  ['Ks Js Qh', 'bet', { fold: -1, call: -1.2, raise: -2 }, leduc],
  ['Js Ks Jh', 'check check', { check: 1, bet: 5 }, leduc],
])('greed with %s after "%s" is the value of a showdown', (cards, moves, values, game) => {
  const view = viewOf(game, play(game, cards, moves));
  expect(view.legalMoves.map((move) => game.formatMove(move))).toEqual(Object.keys(values));
  for (const move of view.legalMoves)
    expect(game.greed(view.state, move)).toBeCloseTo(values[game.formatMove(move)], 12);
});
