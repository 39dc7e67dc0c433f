import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeJson, writeWhole } from '../io/write.js';
import { MODEL_FILE, type Model, WEIGHTS_FILE, weightSpecs, weightsFileName } from '../net/model.js';
import { VERSION } from '../version.js';

/** The weights are named by their content and written first, so the folder holds a whole model at all times. */
export function writeModel(folder: string, { facts, architecture, weights }: Model): void {
  const bytes = new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength);
  const name = weightsFileName(weights);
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
  for (const old of readdirSync(folder))
    if (old !== name && WEIGHTS_FILE.test(basename(old, '.tmp'))) rmSync(join(folder, old));
}
