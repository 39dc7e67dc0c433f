/** A model: a folder in TensorFlow.js's layers format, whose metadata says what it was trained for. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { LoadContext } from '../core/agent.js';
import { codeOf, InputError, messageOf, quote } from '../core/errors.js';
import type { Features } from '../core/features.js';
import type { Game } from '../core/game.js';
import type { Values } from '../core/parameters.js';
import { decodeText } from '../io/text.js';
import { MAX_WIDTH, type Shape, tensorsOf, WIDTH_STEP, weightCount } from './shape.js';

export const MODEL_FORMAT = 1;
export const MODEL_FILE = 'model.json';
const MAX_JSON_BYTES = 2 ** 20;

/** Kept in `userDefinedMetadata.deckhand`. */
export interface ModelFacts {
  readonly format: number;
  readonly game: string;
  readonly gameVersion: number;
  readonly rules: Values;
  readonly featureVersion: number;
  readonly shape: Shape;
  /** How many updates made it. */
  readonly updates: number;
}

export interface Model {
  readonly facts: ModelFacts;
  readonly weights: Float32Array;
}

/** What a model must fit. */
export type Wearer = Pick<LoadContext, 'game' | 'gameName' | 'gameVersion' | 'rules' | 'warn'>;

export function featuresOf(game: Game, name: string): Features {
  if (game.features !== undefined) return game.features;
  throw new InputError(`${name} offers no features, so a network cannot play it. See docs/own-games.md.`);
}

/** The `weights` of a manifest, in the order of the file. */
export function weightSpecs(shape: Shape): { name: string; shape: number[]; dtype: 'float32' }[] {
  return tensorsOf(shape).map(({ name, shape: sizes }) => ({ name, shape: sizes, dtype: 'float32' }));
}

export function shippedModel(gameName: string): string {
  const root = dirname(createRequire(import.meta.url).resolve('deckhand/package.json'));
  const folder = join(root, 'agents', 'models', gameName);
  if (existsSync(folder)) return folder;
  throw new InputError(
    `no model is shipped for ${gameName}. Make one with \`deckhand train\`, and give model=DIR.`,
  );
}

function isShape(shape: Shape | undefined): shape is Shape {
  const isSize = (size: number): boolean => Number.isInteger(size) && size > 0;
  return (
    typeof shape === 'object' &&
    shape !== null &&
    [shape.positionSize, shape.moveSize].every(isSize) &&
    [shape.width, shape.moveWidth].every((width) => isSize(width / WIDTH_STEP) && width <= MAX_WIDTH)
  );
}

function readWeights(file: string, manifest: unknown, shape: Shape): Float32Array {
  const [group, ...others] = Array.isArray(manifest) ? manifest : [];
  const paths: unknown[] = Array.isArray(group?.paths) ? group.paths : [];
  if (others.length > 0 || !isDeepStrictEqual(group?.weights, weightSpecs(shape)))
    throw new Error('its weights are not those of the network that it describes');
  const shards = paths.map((path) => {
    if (typeof path === 'string' && basename(path) === path) return join(dirname(file), path);
    throw new Error(`its weights must lie beside it, not at ${quote(path)}`);
  });
  const bytes = 4 * weightCount(shape);
  const found = shards.reduce((sum, shard) => sum + statSync(shard).size, 0);
  if (found !== bytes) throw new Error(`its weights have ${found} bytes in place of ${bytes}`);
  const weights = new Float32Array(bytes / 4);
  new Uint8Array(weights.buffer).set(Buffer.concat(shards.map((shard) => readFileSync(shard))));
  if (!weights.every(Number.isFinite)) throw new Error('some of its weights are not finite numbers');
  return weights;
}

function parseModel(file: string): Model {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_JSON_BYTES) throw new Error('it must be a file of at most 1 MiB');
  const json = JSON.parse(decodeText(readFileSync(file)));
  const facts: ModelFacts | undefined = json?.userDefinedMetadata?.deckhand;
  if (facts?.format === undefined) throw new Error('`deckhand train` did not make it');
  if (facts.format > MODEL_FORMAT)
    throw new Error(`its format is ${quote(facts.format)}, and this Deckhand reads ${MODEL_FORMAT}. Upgrade`);
  if (
    facts.format !== MODEL_FORMAT ||
    !isShape(facts.shape) ||
    typeof facts.rules !== 'object' ||
    facts.rules === null
  )
    throw new Error('its metadata is damaged');
  return { facts, weights: readWeights(file, json.weightsManifest, facts.shape) };
}

/** `path` is a model's folder or its `model.json`. */
export function readModel(path: string): Model {
  const file = existsSync(path) && statSync(path).isFile() ? path : join(path, MODEL_FILE);
  try {
    return parseModel(file);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || (error as NodeJS.ErrnoException).path !== file)
      throw new InputError(`cannot use the model ${file}: ${messageOf(error)}.`);
    const best = join(path, 'best');
    const hint = existsSync(best) ? ` Did you mean ${best}?` : '';
    throw new InputError(`there is no ${file}.${hint}`);
  }
}

/** Refuses a model that would misread the game, and warns of one that was trained for other rules. */
export function checkFit({ facts }: Model, name: string, wearer: Wearer): void {
  const { game, gameName, gameVersion, rules } = wearer;
  const features = featuresOf(game, gameName);
  const refuse = (reason: string): never => {
    throw new InputError(`${name} ${reason}.`);
  };
  if (facts.game !== gameName) refuse(`was trained for ${quote(facts.game)}, not for ${gameName}`);
  if (facts.gameVersion !== gameVersion)
    refuse(`is for version ${facts.gameVersion} of ${gameName}, which is now at ${gameVersion}. Train again`);
  if (facts.featureVersion !== features.version)
    refuse(
      `reads version ${facts.featureVersion} of the features, which are now at ${features.version}. Train again`,
    );
  for (const size of ['positionSize', 'moveSize'] as const) {
    if (facts.shape[size] !== features[size])
      refuse(`has a ${size} of ${facts.shape[size]}, and under these rules the game's is ${features[size]}`);
  }
  // A rule that is newer than the model was off in its training.
  const changed = Object.keys(rules).filter((rule) =>
    rule in facts.rules ? facts.rules[rule] !== rules[rule] : rules[rule],
  );
  if (changed.length === 0) return;
  const list = (values: Values): string =>
    changed.map((rule) => (rule in values ? `${rule}=${values[rule]}` : `no ${rule}`)).join(', ');
  wearer.warn(
    `${name} was trained with ${list(facts.rules)}, not ${list(rules)}, and may play weakly. Fine-tune it with \`deckhand train --from\`.`,
  );
}
