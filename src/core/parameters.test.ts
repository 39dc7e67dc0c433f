import { expect, test } from 'vitest';
import { InputError } from './errors.js';
import { changedValues, describeRange, parseAssignments, readValue, resolveValues } from './parameters.js';

const SET = {
  size: { type: 'integer', default: 2, min: 1, max: 4 },
  komi: { type: 'number', default: 0, min: -20, max: 20, step: 0.5 },
  rate: { type: 'number', default: 1 },
  wrap: { type: 'boolean', default: true },
  timing: { type: 'choice', default: 'any-time', choices: ['any-time', 'own-turn'] },
  label: { type: 'text', default: '' },
};

test.each([
  ['size', ' 4 ', 4],
  ['size', '1.0', 1],
  ['komi', '−1.5', -1.5],
  ['komi', '+.5', 0.5],
  ['rate', '1e-3', 0.001],
  ['wrap', 'No', false],
  ['wrap', 1, true],
  ['timing', 'OWN-TURN', 'own-turn'],
  ['label', ' As Typed ', ' As Typed '],
])('%s reads %j as %j', (name, given, value) => {
  expect(readValue(SET[name], given, name)).toBe(value);
});

test.each([
  ...[0, 5, 1.5, '', '0x2', '2 3', true, null, [2]].map((given) => ['size', given]),
  ...[0.25, 20.5, '1,5'].map((given) => ['komi', given]),
  ...[Number.NaN, Infinity, '1e999'].map((given) => ['rate', given]),
  ['wrap', 'maybe'],
  ['timing', 'any'],
  ['label', {}],
])('%s refuses %j and states its range', (name, given) => {
  const read = () => readValue(SET[name], given, name);
  expect(read).toThrow(InputError);
  expect(read).toThrow(`${name} must be ${describeRange(SET[name])}, not`);
});

test('ranges are put in words', () => {
  expect(Object.values(SET).map(describeRange)).toEqual([
    'a whole number from 1 to 4',
    'a number from -20 to 20 in steps of 0.5',
    'a number',
    'true or false',
    'any-time or own-turn',
    'text',
  ]);
  expect(describeRange({ type: 'integer', default: 0, max: 3 })).toBe('a whole number up to 3');
});

test('defaults are filled in, and left out again', () => {
  const values = resolveValues(SET, { size: '3', wrap: 'yes', komi: '-0' }, 'rule');
  expect(values).toMatchObject({ size: 3, rate: 1, wrap: true, timing: 'any-time', label: '' });
  expect(changedValues(SET, values)).toEqual({ size: 3 });
});

test('an unknown name is refused with the nearest one, even if every object has it', () => {
  expect(() => resolveValues(SET, { sise: 3 }, 'rule')).toThrow('Did you mean "size"?');
  expect(() => resolveValues(SET, { constructor: 3 }, 'rule')).toThrow('unknown rule: "constructor"');
});

test('assignments split at their first equals sign', () => {
  expect(parseAssignments([' a = 1 ', 'b=x=y', 'c='], 'rule')).toEqual({ a: '1', b: 'x=y', c: '' });
  for (const text of ['a', '=1']) expect(() => parseAssignments([text], 'rule')).toThrow('NAME=VALUE');
  expect(() => parseAssignments(['a=1', 'a=2'], 'rule')).toThrow('"a" is given twice');
});
