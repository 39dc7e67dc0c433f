import { expect, test } from 'vitest';
import { studentQuantile } from './student.js';

test.each([
  [1, 0.025, 12.706],
  [2, 0.025, 4.303],
  [2, 0.005, 9.925],
  [3, 0.001, 10.215],
  [4, 0.025, 2.776],
  [9, 0.005, 3.25],
  [30, 0.025, 2.042],
])('t with %i degrees of freedom has a tail of %f beyond %f', (freedom, tail, point) => {
  expect(studentQuantile(freedom, tail)).toBeCloseTo(point, 3);
});
