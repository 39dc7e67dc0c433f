/** A training run's folder. The checkpoint is written first, and the rest from it. */
import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FILES, writeWhole } from '../arena/run/files.js';
import { checkFolder, type Mode } from '../arena/run/folder.js';
import { InputError } from '../core/errors.js';
import type { ModelFacts } from '../net/model.js';
import { CHECKPOINTS, type Checkpoint, saveCheckpoint } from './checkpoints.js';
import { trainingCsv } from './log.js';
import { writeModel } from './model-writer.js';

const LOG = 'training.csv';
const HISTORY = 'history';
/** The checkpoints come first: while one is left, the rest can be made again. */
const PARTS = [CHECKPOINTS, 'best', 'latest', HISTORY, LOG];

/** Refuses a folder that the run could not use, without touching it. */
export function checkTrainingFolder(path: string, mode: Mode): void {
  checkFolder(path, mode);
  const held = PARTS.find((name) => existsSync(join(path, name)));
  if (held === undefined || mode === 'overwrite' || existsSync(join(path, FILES.run))) return;
  throw new InputError(
    `${path} already holds ${held}, but no run to resume. Choose another folder, or add --overwrite.`,
  );
}

export function clearTrainingFolder(path: string): void {
  for (const name of [...PARTS, ...Object.values(FILES)])
    rmSync(join(path, name), { recursive: true, force: true });
}

export class TrainingFolder {
  readonly latest: string;
  readonly best: string;

  constructor(
    private readonly path: string,
    private readonly facts: Omit<ModelFacts, 'updates'>,
    private readonly topology: unknown,
    private readonly rulers: readonly string[],
  ) {
    this.latest = resolve(path, 'latest');
    this.best = resolve(path, 'best');
  }

  save(checkpoint: Checkpoint): void {
    saveCheckpoint(this.path, checkpoint);
    this.show(checkpoint);
  }

  show({ course, best, rows }: Checkpoint): void {
    this.#write(this.latest, course.learner);
    this.#write(this.best, best);
    writeWhole(join(this.path, LOG), trainingCsv(rows, this.rulers));
  }

  /** Keeps a model that is about to be evaluated, and returns its folder. */
  keep(model: Checkpoint['best']): string {
    const folder = resolve(this.path, HISTORY, `update-${String(model.updates).padStart(6, '0')}`);
    this.#write(folder, model);
    return folder;
  }

  #write(folder: string, { weights, updates }: Checkpoint['best']): void {
    writeModel(folder, { facts: { ...this.facts, updates }, weights }, this.topology);
  }
}
