import { join } from 'node:path';
import type { z } from 'zod';
import { RESULT_FORMAT } from '../../balance/results.js';
import { InputError } from '../../core/errors.js';
import { readVersioned } from '../../io/read.js';
import { unfinished } from './words.js';

/** `study.json` or `tuning.json`, checked so that a spoilt file is named and never half drawn. */
export function readResult<Result>(folder: string, file: string, schema: z.ZodType<Result>): Result {
  const path = join(folder, file);
  const result = readVersioned<Result>(path, RESULT_FORMAT);
  if (result === undefined) throw unfinished(folder, file);
  const issue = schema.safeParse(result).error?.issues[0];
  if (issue) throw new InputError(`${path} is spoilt at ${issue.path.join('.')}: ${issue.message}.`);
  return result;
}
