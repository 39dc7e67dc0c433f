/** The forward pass for one decision. A call into TensorFlow costs more than all of this does. */
import type { Encoding } from '../core/features.js';
import { MAX_SEATS } from '../core/game.js';
import { BLOCK, type Layer, layersOf, type Shape } from './shape.js';

/** A dense layer that skips inputs of 0, as most features and half of all rectified units are. */
class Dense {
  /** With the units padded to whole blocks. */
  readonly out: Float64Array;
  readonly biases: Float64Array;
  private readonly kernel: Float64Array;
  private readonly rows: Int32Array;
  private readonly values: Float64Array;
  private count = 0;

  constructor({ inputs, units, start }: Layer, weights: Float32Array) {
    const padded = Math.ceil(units / BLOCK) * BLOCK;
    const row = (index: number): Float32Array =>
      weights.subarray(start + index * units, start + (index + 1) * units);
    this.out = new Float64Array(padded);
    this.biases = new Float64Array(padded);
    this.biases.set(row(inputs));
    this.kernel = new Float64Array(inputs * padded);
    for (let input = 0; input < inputs; input++) this.kernel.set(row(input), input * padded);
    this.rows = new Int32Array(inputs);
    this.values = new Float64Array(inputs);
  }

  fromFeatures(features: Float32Array, from: number): this {
    const { rows, values } = this;
    const stride = this.out.length;
    let count = 0;
    for (let input = 0; input < rows.length; input++) {
      const value = features[from + input];
      rows[count] = input * stride;
      values[count] = value;
      count += +(value !== 0);
    }
    this.count = count;
    return this;
  }

  /** Takes another layer's units, rectified. */
  fromUnits(units: Float64Array): this {
    const { rows, values } = this;
    const stride = this.out.length;
    let count = 0;
    for (let input = 0; input < rows.length; input++) {
      const value = units[input];
      rows[count] = input * stride;
      values[count] = value;
      count += +(value > 0);
    }
    this.count = count;
    return this;
  }

  /** A block's sums stay in registers while the inputs go by. */
  apply(biases: Float64Array = this.biases): Float64Array {
    const { kernel, rows, values, out, count } = this;
    for (let unit = 0; unit < out.length; unit += 8) {
      let a = biases[unit];
      let b = biases[unit + 1];
      let c = biases[unit + 2];
      let d = biases[unit + 3];
      let e = biases[unit + 4];
      let f = biases[unit + 5];
      let g = biases[unit + 6];
      let h = biases[unit + 7];
      for (let index = 0; index < count; index++) {
        const value = values[index];
        const at = (rows[index] + unit) & 0xfffffff;
        a += value * kernel[at];
        b += value * kernel[at + 1];
        c += value * kernel[at + 2];
        d += value * kernel[at + 3];
        e += value * kernel[at + 4];
        f += value * kernel[at + 5];
        g += value * kernel[at + 6];
        h += value * kernel[at + 7];
      }
      out[unit] = a;
      out[unit + 1] = b;
      out[unit + 2] = c;
      out[unit + 3] = d;
      out[unit + 4] = e;
      out[unit + 5] = f;
      out[unit + 6] = g;
      out[unit + 7] = h;
    }
    return out;
  }
}

export class Network {
  /** Of the last position: each seat's reward from 0 to 1, the mover's first and the others in turn. */
  readonly values = new Float64Array(MAX_SEATS);
  private readonly trunk1: Dense;
  private readonly trunk2: Dense;
  private readonly value: Dense;
  private readonly context: Dense;
  private readonly move1: Dense;
  private readonly move2: Dense;
  /** The last layer has one unit, too few for a block. Its bias comes last. */
  private readonly logit: Float64Array;

  constructor(
    private readonly shape: Shape,
    weights: Float32Array,
  ) {
    const layers = layersOf(shape);
    [this.trunk1, this.trunk2, this.value, this.context, this.move1, this.move2] = layers.map(
      (layer) => new Dense(layer, weights),
    );
    this.logit = Float64Array.from(weights.subarray(layers[layers.length - 1].start));
    // These two are added up, so one can carry the biases of both.
    for (const [unit, bias] of this.move1.biases.entries()) this.context.biases[unit] += bias;
  }

  /** Fills `values`. */
  evaluate(position: Float32Array): void {
    const trunk = this.trunk2.fromUnits(this.trunk1.fromFeatures(position, 0).apply()).apply();
    const logOdds = this.value.fromUnits(trunk).apply();
    for (let seat = 0; seat < MAX_SEATS; seat++) this.values[seat] = 1 / (1 + Math.exp(-logOdds[seat]));
  }

  /** Fills `values`, and writes each move's log-odds. */
  rate(
    { position, moves, count }: Pick<Encoding, 'position' | 'moves' | 'count'>,
    logits: Float64Array,
  ): void {
    const { move1, move2, logit } = this;
    const last = logit.length - 1;
    this.evaluate(position);
    const context = this.context.fromUnits(this.trunk2.out).apply();
    for (let index = 0; index < count; index++) {
      const units = move2
        .fromUnits(move1.fromFeatures(moves, index * this.shape.moveSize).apply(context))
        .apply();
      let twice = 0;
      // x + |x| is twice the rectified x, without a branch.
      for (let unit = 0; unit < last; unit++) twice += (units[unit] + Math.abs(units[unit])) * logit[unit];
      logits[index] = twice / 2 + logit[last];
    }
  }
}

/** Turns log-odds into probabilities, in place. */
export function softmax(logits: Float64Array, count: number): void {
  let top = logits[0];
  for (let index = 1; index < count; index++) top = Math.max(top, logits[index]);
  let sum = 0;
  for (let index = 0; index < count; index++) {
    logits[index] = Math.exp(logits[index] - top);
    sum += logits[index];
  }
  for (let index = 0; index < count; index++) logits[index] /= sum;
}
