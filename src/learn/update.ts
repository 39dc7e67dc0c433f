/** Learning from one update's experience. */
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { MAX_SEATS } from '../core/game.js';
import type { Random } from '../core/random.js';
import type { Shape } from '../net/shape.js';
import type { Experience } from './experience.js';
import type { Graph, Losses, Slice } from './graph.js';
import { adamStep, type Learner } from './learner.js';
import type { Pace } from './schedule.js';
import type { Recipe } from './settings.js';

/** The most moves, padding included, in one call into TensorFlow. More would not stay in the cache. */
const SLICE_MOVES = 12_000;
const BARRED = -1e4;

interface Sample {
  readonly from: Experience;
  readonly index: number;
  readonly count: number;
  /** Where its moves begin, in moves. */
  readonly first: number;
}

function samplesOf(from: Experience): Sample[] {
  let end = 0;
  return Array.from(from.counts, (count, index) => {
    end += count;
    return { from, index, count, first: end - count };
  });
}

/** Groups samples with like numbers of moves, so that little is padding. */
function* slicesOf(samples: readonly Sample[]): Generator<Sample[]> {
  const sorted = samples.toSorted((one, other) => other.count - one.count);
  while (sorted.length > 0) yield sorted.splice(0, Math.ceil(SLICE_MOVES / sorted[0].count));
}

/** `samples` have the one with most moves first. */
function pack(samples: readonly Sample[], { positionSize, moveSize }: Shape, scale: number): Slice {
  const size = samples.length;
  const length = samples[0].count;
  const slice = {
    size,
    length,
    positions: new Float32Array(size * positionSize),
    moves: new Float32Array(size * length * moveSize),
    bars: new Float32Array(size * length),
    magnets: new Float32Array(size * length),
    uniform: new Float32Array(size * length),
    played: new Float32Array(size * length),
    logChances: Float32Array.from(samples, ({ from, index }) => from.logChances[index]),
    advantages: Float32Array.from(samples, ({ from, index }) => from.advantages[index] * scale),
    returns: new Float32Array(size * MAX_SEATS),
  };
  for (const [row, { from, index, count, first }] of samples.entries()) {
    slice.positions.set(
      from.positions.subarray(index * positionSize, (index + 1) * positionSize),
      row * positionSize,
    );
    slice.moves.set(
      from.moves.subarray(first * moveSize, (first + count) * moveSize),
      row * length * moveSize,
    );
    slice.returns.set(from.returns.subarray(index * MAX_SEATS, (index + 1) * MAX_SEATS), row * MAX_SEATS);
    slice.magnets.set(from.magnets.subarray(first, first + count), row * length);
    slice.uniform.fill(1 / count, row * length, row * length + count);
    slice.bars.fill(BARRED, row * length + count, (row + 1) * length);
    slice.played[row * length + from.actions[index]] = 1;
  }
  return slice;
}

export interface Classroom {
  readonly graph: Graph;
  readonly shape: Shape;
  readonly recipe: Recipe;
}

/** Changes the learner's weights, and returns the mean losses. */
export async function learnFrom(
  { graph, shape, recipe }: Classroom,
  learner: Learner,
  experience: readonly Experience[],
  pace: Pace,
  random: Random,
): Promise<Losses> {
  const samples = experience.flatMap(samplesOf);
  const squares = samples.reduce((sum, { from, index }) => sum + from.advantages[index] ** 2, 0);
  const scale = 1 / (Math.sqrt(squares / samples.length) + 1e-6);
  const steps = Math.min(recipe.steps, samples.length);
  const gradient = new Float32Array(learner.weights.length);
  const sums = { policy: 0, value: 0, entropy: 0, drift: 0 };
  for (let epoch = 0; epoch < recipe.epochs; epoch++) {
    random.shuffle(samples);
    for (let step = 0; step < steps; step++) {
      const batch = samples.slice((step * samples.length) / steps, ((step + 1) * samples.length) / steps);
      graph.setWeights(learner.weights);
      gradient.fill(0);
      for (const slice of slicesOf(batch)) {
        graph.descend(pack(slice, shape, scale), pace, gradient, sums);
        // The pool hands out its next errands from this thread.
        await yieldToEvents();
      }
      adamStep(learner, gradient, batch.length, pace.learningRate, recipe.momentum);
    }
  }
  const seen = recipe.epochs * samples.length;
  return {
    policy: sums.policy / seen,
    value: sums.value / seen,
    entropy: sums.entropy / seen,
    drift: sums.drift / seen,
  };
}
