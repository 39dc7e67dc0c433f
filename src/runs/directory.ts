/** A run's life in its folder: make, lock, resume or refuse, append, finish. */

import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { z } from 'zod';
import { InputError } from '../core/errors.js';
import type { ParameterSet } from '../core/parameters.js';
import { lockFolder } from '../io/lock.js';
import { writeFailure, writeJson, writeWhole } from '../io/write.js';
import { rounded } from '../stats/rounding.js';
import { readExecution } from './execution.js';
import { FILES } from './files.js';
import type { Glossary } from './glossary.js';
import type { RunKind } from './kind.js';
import { type Manifest, RUN_FORMAT } from './manifest.js';
import { checkFolder, filesOf, type RunRequest } from './request.js';
import { changesBetween, checkReplaceable, readManifest } from './resume.js';

const SAVE_MILLISECONDS = 5000;

/** A run whose input has been checked, and that has written nothing yet. */
export interface Opening<Stored extends Manifest> {
  readonly request: RunRequest;
  readonly manifest: Stored;
  /** The game's. */
  readonly parameters: ParameterSet;
  /** For the run's report. */
  readonly glossary?: Glossary;
  /** Called under the lock, before anything is changed, so that it may still refuse. `earlier` is being resumed. */
  recover?(path: string, earlier: Stored | undefined): void;
}

async function claim(path: string): Promise<() => void> {
  try {
    mkdirSync(path, { recursive: true });
    return await lockFolder(path);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export class RunDirectory {
  readonly #logs = new Map<string, number>();
  readonly #began = performance.now();
  readonly #earlierSeconds: number;
  #saved = this.#began;

  private constructor(
    readonly path: string,
    private readonly request: RunRequest,
    private readonly glossary: Glossary | undefined,
  ) {
    this.#earlierSeconds = readExecution(path).seconds ?? 0;
  }

  /** Runs `work` in the locked folder, or without one if the request has no `out`. */
  static async use<Stored extends Manifest, Result>(
    kind: RunKind<z.ZodObject, Stored>,
    { request, manifest, parameters, glossary, recover }: Opening<Stored>,
    work: (directory?: RunDirectory) => Promise<Result>,
  ): Promise<Result> {
    const { out: path, resume } = request;
    if (path === undefined) return work();
    const unlock = await claim(path);
    let directory: RunDirectory | undefined;
    try {
      // Again, now under the lock: another run may have come and gone.
      checkFolder(kind, request);
      const earlier = resume ? readManifest(kind, path) : undefined;
      const changes = earlier ? changesBetween(kind, earlier, manifest, parameters) : [];
      if (changes.length > 0)
        throw new InputError(
          `cannot resume ${path}: ${changes.join('; ')}. Undo that, or start a run in another folder.`,
        );
      if (!resume) checkReplaceable(kind, path);
      recover?.(path, earlier);
      // `run.json` goes last, so that no moment leaves games without the settings that made them.
      const stale = earlier ? [...kind.results, FILES.report] : filesOf(kind);
      for (const name of stale.toReversed()) rmSync(join(path, name), { recursive: true, force: true });
      // What the run began with stays on record.
      const kept = Object.entries(earlier ?? {}).filter(([key]) =>
        ['version', 'game', 'rules', 'agents'].includes(key),
      );
      writeJson(join(path, FILES.run), { ...manifest, ...Object.fromEntries(kept) });
      directory = new RunDirectory(path, request, glossary);
      return await work(directory);
    } catch (error) {
      if (directory) directory.checkInPlace();
      throw error;
    } finally {
      unlock();
      if (directory) for (const file of directory.#logs.values()) closeSync(file);
    }
  }

  get isSaveDue(): boolean {
    return performance.now() - this.#saved > SAVE_MILLISECONDS;
  }

  /** Adds lines to a log, which it makes if need be. */
  append(name: string, lines: readonly string[]): void {
    const file = this.#logs.get(name) ?? openSync(join(this.path, name), 'a');
    this.#logs.set(name, file);
    if (lines.length > 0) writeFileSync(file, `${lines.join('\n')}\n`);
  }

  /** Writes files whole, in the order given. */
  write(files: Readonly<Record<string, string>>): void {
    for (const [name, content] of Object.entries(files)) writeWhole(join(this.path, name), content);
  }

  /** Puts the logs on the disk, and writes `execution.json`. `more` is what one kind of run adds to that. */
  save(more: object = {}): void {
    this.checkInPlace();
    for (const file of this.#logs.values()) fsyncSync(file);
    this.#saved = performance.now();
    writeJson(join(this.path, FILES.execution), {
      format: RUN_FORMAT,
      workers: this.request.workers,
      loadTimeout: this.request.loadTimeout,
      node: process.versions.node,
      baseDir: relative(this.path, this.request.baseDir),
      seconds: rounded(this.#earlierSeconds + (this.#saved - this.#began) / 1000, 2),
      glossary: this.glossary,
      ...more,
    });
  }

  checkInPlace(): void {
    if (!existsSync(join(this.path, FILES.run)))
      throw new Error(`${this.path} was moved or deleted during the run. If it was moved, resume it there.`);
  }
}
