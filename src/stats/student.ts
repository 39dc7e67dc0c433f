/** Student's t for a handful of values, where the series in `criticalValue` falls short. */
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { type Interval, TAIL } from './intervals.js';

/** The chance that |t| is below √freedom · tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function centralShare(angle: number, freedom: number): number {
  const isOdd = freedom % 2 === 1;
  const cosine = Math.cos(angle);
  let term = isOdd ? cosine : 1;
  let sum = 0;
  for (let power = isOdd ? 1 : 0; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

/** The point that t passes with chance `tail`, for a whole number of degrees of freedom. */
export function studentQuantile(freedom: number, tail: number): number {
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (centralShare(middle, freedom) < 1 - 2 * tail) low = middle;
    else high = middle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

/** For the mean of two or more independent values. */
export function studentInterval(values: number[], tail: number = TAIL): Interval {
  const value = mean(values);
  const error = sampleStandardDeviation(values) / Math.sqrt(values.length);
  const reach = studentQuantile(values.length - 1, tail) * error;
  return { value, low: value - reach, high: value + reach };
}
