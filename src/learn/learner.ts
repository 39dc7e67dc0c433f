/** What the trainer asks of a learning algorithm, and what a checkpoint keeps of it. */
import { Random } from '../core/random.js';
import { layersOf, type Shape, tensorsOf, weightCount } from '../net/shape.js';
import type { Hyperparameters } from './schedule.js';

export interface UpdateReport {
  readonly samples: number;
  readonly games: number;
  /** By their columns in `training.csv`. */
  readonly figures: Readonly<Record<Figure, number>>;
  /** Of all threads together. */
  readonly milliseconds: { readonly play: number; readonly learn: number };
}

export type Figure =
  | 'learning_rate'
  | 'entropy_bonus'
  | 'policy_loss'
  | 'value_loss'
  | 'entropy'
  | 'kl'
  | 'clipfrac'
  | 'explained_variance';

export interface Learner {
  readonly updates: number;
  /** False once an update has failed halfway. What it then holds must not be saved. */
  readonly isSound: boolean;
  /** Plays games and learns from them. An abort while it plays changes nothing. */
  update(hyperparameters: Hyperparameters, signal?: AbortSignal): Promise<UpdateReport>;
  snapshot(): LearnerState;
}

/** Learning has gone wrong, and going on would only spoil the network. */
export class Divergence extends Error {}

/** No generator is kept here: each update draws from streams seeded by the run's seed and its own number. */
export interface LearnerState {
  readonly updates: number;
  /** Adam's steps, and its running means of the gradient and of its square. */
  readonly steps: number;
  readonly means: Float32Array;
  readonly squares: Float32Array;
  readonly weights: Float32Array;
  readonly magnet: Float32Array;
  readonly past: readonly Float32Array[];
  /** The mean of the weights of so many updates. Where there is one, it is the model. */
  readonly mean?: { readonly weights: Float32Array; readonly updates: number };
  /** The share of the learning rate that is in use, after updates that went too far. Default: 1. */
  readonly damping?: number;
}

/** The weights that are evaluated and saved as a model. */
export function modelWeights({ mean, weights }: LearnerState): Float32Array {
  return mean?.weights ?? weights;
}

/** He's initialisation, with the last layers near 0 so that play starts uniform. */
export function firstWeights(shape: Shape, seed: number): Float32Array {
  const random = new Random(`weights ${seed}`);
  const weights = new Float32Array(weightCount(tensorsOf(shape)));
  for (const { name, inputs, units, start } of layersOf(shape)) {
    const reach = Math.sqrt(6 / inputs) * (name === 'value' || name === 'logit' ? 0.05 : 1);
    for (let index = 0; index < inputs * units; index++)
      weights[start + index] = reach * (2 * random.float() - 1);
  }
  return weights;
}

export function firstState(weights: Float32Array): LearnerState {
  const zeros = new Float32Array(weights.length);
  return { updates: 0, steps: 0, means: zeros, squares: zeros, weights, magnet: weights, past: [] };
}
