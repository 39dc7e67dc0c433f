// What the training tests share.
import { createRequire } from 'node:module';
import { train } from 'deckhand';
import { readModel } from '../../dist/src/net/model.js';
import { at, root } from '../test-harness.mjs';

/** A recipe small enough for an update to take milliseconds. */
export const TINY = {
  width: 16,
  moveWidth: 16,
  decisions: 64,
  steps: 2,
  shards: 4,
  evaluations: 1,
  evaluationGames: 2,
};
export const TINY_FLAGS = `--workers 1 --rulers greedy --set ${Object.entries(TINY)
  .map((entry) => entry.join('='))
  .join(' ')}`;

export const learn = (out, { recipe, ...options } = {}) =>
  train({
    ...{ game: 'kuhn-poker', updates: 4, rulers: [], workers: 1, baseDir: root },
    ...options,
    out: at(out),
    recipe: { ...TINY, ...recipe },
  });

export const weightsOf = (out, model = 'latest') => readModel(at(out, model)).weights;

function hasNative() {
  try {
    return Boolean(createRequire(import.meta.url).resolve('@tensorflow/tfjs-node'));
  } catch {
    return false;
  }
}

export const skipNative = !hasNative() && process.env.DECKHAND_REQUIRE_OPTIONAL !== '1';
