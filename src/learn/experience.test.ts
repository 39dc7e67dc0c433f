import { expect, test } from 'vitest';
import { Recorder } from './experience.js';

test("a seat's returns blend its later values with what the game paid, its own first", () => {
  const recorder = new Recorder({ moveSize: 1 }, { kind: 'chips', min: -2, max: 2 }, 0.5);
  const decision = { position: new Float32Array(1), moves: new Float32Array(2), count: 2 };
  const add = (own) => recorder.add(decision, 0, 0.5, Float64Array.of(own, 1 - own, 0, 0, 0));
  const [first, rivals, second] = [add(0.5), add(0.125), add(0.25)];
  recorder.settle([first, second], 1, [-2, 2]);
  recorder.settle([rivals], 0, [-2, 2]);
  const { returns, advantages } = recorder.take();
  expect([0, 5, 10].map((at) => [returns[at], returns[at + 1]])).toEqual([
    [0.625, 0.375],
    [0, 1],
    [1, 0],
  ]);
  expect([...advantages]).toEqual([0.125, -0.125, 0.75]);
});
