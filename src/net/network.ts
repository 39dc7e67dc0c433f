/** What agents and learners ask of a network, whatever runs it. Decisions and weights are addresses in a heap. */
import type { Architecture } from './architecture.js';
import type { TensorFlowBackend } from './backend.js';
import { DenseNetwork } from './dense-network.js';
import type { Heap } from './kernels/heap.js';

export interface Outputs {
  /** Each legal move's log-odds. */
  readonly logits: Float32Array;
  /** Each seat's reward from 0 to 1: the mover's first, and the others' in turn. */
  readonly values: Float32Array;
}

/**
 * Given a decision's outputs, writes the derivatives of its loss into `slopes`: by each logit, and by the
 * log-odds of each value.
 */
export type Loss = (decision: number, outputs: Outputs, slopes: Outputs) => void;

export interface Network extends Outputs {
  /** Fills `values`, and a logit for each of the decision's moves. */
  forward(decision: number): void;
  /** Adds the gradient of the decisions' summed loss to the array at `gradient`. */
  backward(decisions: Int32Array, loss: Loss, gradient: number): void;
}

export type Backend = 'simd' | TensorFlowBackend;

/** Makes a network of the weights at an address, which must not change while it is in use. */
export type NetworkFactory = (heap: Heap, weights: number, maxMoves: number) => Network;

/** Only TensorFlow.js runs a network other than the standard one, so `simd` then stands for `wasm`. */
export async function loadNetworks(architecture: Architecture, backend: Backend): Promise<NetworkFactory> {
  const { shape } = architecture;
  if (shape && backend === 'simd')
    return (heap, weights, maxMoves) => new DenseNetwork(heap, shape, weights, maxMoves);
  const { loadLayersNetworks } = await import('./layers-network.js');
  return loadLayersNetworks(architecture, backend === 'simd' ? 'wasm' : backend);
}

/** Writes the logarithms of the probabilities that so many logits stand for, and the probabilities. */
export function softmax(
  logits: Float32Array,
  count: number,
  logProbs: Float64Array,
  probs: Float64Array,
): void {
  let top = logits[0];
  for (let index = 1; index < count; index++) if (logits[index] > top) top = logits[index];
  let sum = 0;
  for (let index = 0; index < count; index++) {
    probs[index] = Math.exp(logits[index] - top);
    sum += probs[index];
  }
  const shift = top + Math.log(sum);
  for (let index = 0; index < count; index++) {
    logProbs[index] = logits[index] - shift;
    probs[index] /= sum;
  }
}
