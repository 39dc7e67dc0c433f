/** `execution.json`: how a run was carried out. Nothing in it decides a result. */

import { join, resolve } from 'node:path';
import { readJson } from '../io/read.js';
import { FILES } from './files.js';

export interface Execution {
  readonly workers: number;
  /** If it was given. */
  readonly loadTimeout?: number;
  /** Where the run's relative paths start, from its folder. */
  readonly baseDir: string;
  readonly seconds: number;
}

/** A file that is missing or spoilt is simply started afresh. `More` is what one kind of run adds. */
export function readExecution<More = object>(folder: string): Partial<Execution & More> {
  try {
    return { ...readJson<Execution & More>(join(folder, FILES.execution)) };
  } catch {
    return {};
  }
}

export function earlierBaseDir(folder: string): string | undefined {
  const { baseDir } = readExecution(folder);
  return typeof baseDir === 'string' ? resolve(folder, baseDir) : undefined;
}
