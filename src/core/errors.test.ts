import { expect, test } from 'vitest';
import { codeOf, InputError, messageOf, nearest, oneLine, quote, unknownName } from './errors.js';

test('quoted text is one short line', () => {
  expect(quote('a\n"b"')).toBe('"a\\n\\"b\\""');
  expect(quote('x'.repeat(500))).toBe(`"${'x'.repeat(77)}..."`);
});

test.each([
  ['gredy', 'greedy'],
  ['RANDOM', 'random'],
  ['mcts', 'plain-mcts'],
])('the nearest name to %s is %s', (typed, meant) => {
  expect(nearest(typed, ['random', 'greedy', 'plain-mcts'])).toBe(meant);
});

test('an unknown name is bad input, with a suggestion where there can be one', () => {
  const error = unknownName('agent', 'gredy', ['random', 'greedy']);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toBe('unknown agent: "gredy". Did you mean "greedy"? Valid: random, greedy.');
  expect(unknownName('option', 'x', []).message).toBe('unknown option: "x". There are none.');
});

test('line breaks and control characters become spaces', () => {
  expect(oneLine(' a \r\n\t b\u2028c\u001b[2Jd  e\n')).toBe('a b c [2Jd  e');
});

test('anything that is thrown has a message, and perhaps a code', () => {
  expect([new Error('no'), 'text', null].map(messageOf)).toEqual(['no', 'text', 'null']);
  expect([{ code: 'ENOENT' }, new Error('no'), null].map(codeOf)).toEqual(['ENOENT', undefined, undefined]);
});
