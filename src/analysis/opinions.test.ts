import { expect, test } from 'vitest';
import kuhn from '../games/poker/kuhn.js';
import { AnswerReader } from './opinions.js';

const game = kuhn.create({});
const [check, bet, fold] = ['check', 'bet', 'fold'].map((text) => game.parseMove(text));
const reader = new AnswerReader(game, [check, bet]);

test('codes and notation both become standard notation, and unknown keys are dropped', () => {
  const answer = [
    { move: 'BET', value: -0.5, visits: 0, line: [fold], time: 3 },
    { move: check, value: null, line: ['Bet', 'call'] },
  ];
  expect(reader.opinions(answer)).toEqual([
    { move: 'bet', value: -0.5, visits: 0, line: ['fold'] },
    { move: 'check', line: ['bet', 'call'] },
  ]);
});

test.each([
  [undefined, 'not undefined'],
  [[], 'not an empty list'],
  [[bet], 'each entry'],
  [[{ move: 'fold' }], '"fold", which is not a legal move'],
  [[{ move: bet }, { move: 'bet' }], 'lists "bet" twice'],
  [[{ move: bet, value: Number.NaN }], 'NaN as the value of "bet"'],
  [[{ move: bet, value: '1' }], '"1" as the value'],
  [[{ move: bet, value: 3 }], 'from -2 to 2'],
  [[{ move: bet, visits: 1.5 }], '1.5 as the visits'],
  [[{ move: bet, line: 'fold' }], 'as the line'],
  [[{ move: bet, line: [fold, 99] }], 'as the line'],
  [[{ move: bet, line: ['shove'] }], 'as the line'],
])('analyze() may not give %j', (answer, fault) => {
  expect(() => reader.opinions(answer)).toThrow(fault);
});

test.each([
  [[1], 'must give 2 numbers'],
  [[0.5, 0.6], 'add up to 1'],
  [[-1, 2], 'from 0 to 1'],
  [[Number.NaN, 1], 'from 0 to 1'],
  [[1, 0], 'it plays "bet", to which probabilities() gives 0'],
])('probabilities() may not give %j', (answer, fault) => {
  expect(() => reader.chances(answer, bet)).toThrow(fault);
});
