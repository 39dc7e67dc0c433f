import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson, writeWhole } from '../io/write.js';
import { MODEL_FILE, type Model, weightSpecs } from '../net/model.js';
import { VERSION } from '../version.js';

const WEIGHTS = /^weights-[\da-f]{8}\.bin(\.tmp)?$/;

/** The weights are named by their content and written first, so the folder holds a whole model at all times. */
export function writeModel(folder: string, { facts, architecture, weights }: Model): void {
  const bytes = new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength);
  const name = `weights-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}.bin`;
  mkdirSync(folder, { recursive: true });
  writeWhole(join(folder, name), bytes);
  writeJson(join(folder, MODEL_FILE), {
    format: 'layers-model',
    generatedBy: `Deckhand ${VERSION}`,
    convertedBy: null,
    userDefinedMetadata: { deckhand: facts },
    modelTopology: architecture.topology,
    weightsManifest: [{ paths: [name], weights: weightSpecs(architecture.tensors) }],
  });
  for (const old of readdirSync(folder)) if (old !== name && WEIGHTS.test(old)) rmSync(join(folder, old));
}
