import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { FILES } from './files.js';

/** The file of records that a user means by a file or by a run's folder. */
export function recordsFile(path: unknown): string {
  if (typeof path !== 'string' || path === '')
    throw new InputError("name the records: a file of them, or a run's folder.");
  if (!existsSync(path) || !statSync(path).isDirectory()) return path;
  const file = join(path, FILES.records);
  if (existsSync(file)) return file;
  throw new InputError(`there is no ${file}. Play the tournament with --records.`);
}
