/** All that decides how training goes on, and the step that changes it. */
import { Random } from '../core/random.js';
import { layersOf, type Shape, weightCount } from '../net/shape.js';

const SQUARES_MOMENTUM = 0.999;
const MAX_GRADIENT_NORM = 1;
/** The share of its distance from the weights that the magnet makes up in an update. */
const MAGNET_PACE = 0.05;
const PAST = { every: 64, kept: 8 } as const;

/** No generator is kept here: each update draws from streams seeded by the run's seed and its own number. */
export interface Learner {
  updates: number;
  /** Adam's steps, and its running means of the gradient and of its square. */
  steps: number;
  readonly means: Float32Array;
  readonly squares: Float32Array;
  readonly weights: Float32Array;
  /** The weights that play the next update's games: one update behind, so that play and learning overlap. */
  playing: Float32Array;
  magnet: Float32Array;
  past: Float32Array[];
  /** Of the weights after each of so many late updates. */
  mean?: { readonly weights: Float32Array; updates: number };
}

/** He's initialisation, with the last layers near 0 so that play starts uniform. */
export function firstWeights(shape: Shape, seed: number): Float32Array {
  const random = new Random(`weights ${seed}`);
  const weights = new Float32Array(weightCount(shape));
  for (const { name, inputs, units, start } of layersOf(shape)) {
    const reach = Math.sqrt(6 / inputs) * (name === 'value' || name === 'logit' ? 0.05 : 1);
    for (let index = 0; index < inputs * units; index++)
      weights[start + index] = reach * (2 * random.float() - 1);
  }
  return weights;
}

export function newLearner(weights: Float32Array): Learner {
  const zeros = (): Float32Array => new Float32Array(weights.length);
  return {
    updates: 0,
    steps: 0,
    means: zeros(),
    squares: zeros(),
    weights: weights.slice(),
    playing: weights.slice(),
    magnet: weights.slice(),
    past: [],
  };
}

/** Hands the present weights to the players of the update after this one. */
export function handOver(learner: Learner): void {
  learner.playing = learner.weights.slice();
  learner.magnet = learner.magnet.map(
    (weight, index) => weight + MAGNET_PACE * (learner.weights[index] - weight),
  );
  if (learner.updates % PAST.every === PAST.every - 1)
    learner.past = [...learner.past, learner.playing].slice(-PAST.kept);
}

/** Weights that circle round an equilibrium have their mean near it. */
export function addToMean(learner: Learner): void {
  learner.mean ??= { weights: learner.weights.slice(), updates: 0 };
  const { weights } = learner.mean;
  const updates = ++learner.mean.updates;
  for (const [index, weight] of learner.weights.entries())
    weights[index] += (weight - weights[index]) / updates;
}

export function takeMean(learner: Learner): void {
  if (learner.mean) learner.weights.set(learner.mean.weights);
  learner.mean = undefined;
}

/**
 * Adam (Kingma and Ba, 2015) on a gradient summed over `decisions`. TensorFlow.js's own recomputes its bias
 * correction on loading, so a resumed run would differ from an unbroken one in the last bits.
 */
export function adamStep(
  learner: Learner,
  gradient: Float32Array,
  decisions: number,
  rate: number,
  momentum: number,
): void {
  const { weights, means, squares } = learner;
  let sum = 0;
  for (let index = 0; index < gradient.length; index++) sum += gradient[index] ** 2;
  const scale = 1 / Math.max(decisions, Math.sqrt(sum) / MAX_GRADIENT_NORM);
  const steps = ++learner.steps;
  const stride = (rate * Math.sqrt(1 - SQUARES_MOMENTUM ** steps)) / (1 - momentum ** steps);
  for (let index = 0; index < weights.length; index++) {
    const slope = gradient[index] * scale;
    means[index] = momentum * means[index] + (1 - momentum) * slope;
    squares[index] = SQUARES_MOMENTUM * squares[index] + (1 - SQUARES_MOMENTUM) * slope * slope;
    weights[index] -= (stride * means[index]) / (Math.sqrt(squares[index]) + 1e-7);
  }
}
