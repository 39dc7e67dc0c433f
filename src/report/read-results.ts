/** `study.json` and `tuning.json`, checked so that a spoilt file is named and never half drawn. */

import { join } from 'node:path';
import { z } from 'zod';
import { type BalanceResult, RESULT_FORMAT, type TuningResult } from '../balance/results.js';
import { InputError } from '../core/errors.js';
import { readVersioned } from '../io/read.js';
import { unfinished } from './words.js';

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const names = z.array(z.string());
const interval = { value: z.number(), low: z.number(), high: z.number() };
const figure = z.object({ ...interval, deals: z.number() });
const difference = z.object({ ...interval, differs: z.boolean() });
const verdict = z.enum(['met', 'likely', 'unlikely', 'missed']);
const metric = z.object({
  name: z.string(),
  title: z.string(),
  unit: z.string(),
  group: z.string(),
  even: z.number().optional(),
});
const candidate = { values, changes: names, games: z.number() };

const shared = {
  game: z.string(),
  agent: z.string(),
  seed: z.number(),
  rules: values,
  varied: names,
  skipped: z.array(z.object({ values, reason: z.string() })),
  warnings: names,
};

const variant = z.object({
  values,
  base: z.boolean(),
  games: z.number(),
  forfeits: z.number(),
  figures: z.record(z.string(), figure),
  differences: z.record(z.string(), difference),
});

const study = z.object({
  ...shared,
  metrics: z.array(metric),
  variants: z.array(variant).min(1),
  comparisons: z.number(),
});

const finalist = z.object({
  ...candidate,
  forfeits: z.number(),
  figures: z.array(figure.nullable()),
  differences: z.array(difference.nullable()),
  verdicts: z.array(verdict),
  verdict,
});

const bound = z.number().nullable();

const tuning = z.object({
  ...shared,
  tunes: z.enum(['rules', 'options']),
  against: z.string().nullable(),
  targets: z
    .array(z.object({ metric, agent: z.string().nullable(), min: bound, max: bound, weight: z.number() }))
    .min(1),
  space: z.number(),
  games: z.object({ search: z.number(), confirmation: z.number() }),
  rounds: z.array(z.object({ candidates: z.number(), deals: z.number() })),
  // JSON writes an infinite loss as null.
  candidates: z.array(z.object({ ...candidate, loss: bound, estimates: z.array(bound) })),
  start: finalist,
  finalists: z.array(finalist),
});

function readResult(folder: string, file: string, schema: z.ZodType): unknown {
  const path = join(folder, file);
  const result = readVersioned(path, RESULT_FORMAT);
  if (result === undefined) throw unfinished(folder, file);
  const issue = schema.safeParse(result).error?.issues[0];
  if (issue) throw new InputError(`${path} is spoilt at ${issue.path.join('.')}: ${issue.message}.`);
  return result;
}

export const readStudy = (folder: string): BalanceResult =>
  readResult(folder, 'study.json', study) as BalanceResult;
export const readTuning = (folder: string): TuningResult =>
  readResult(folder, 'tuning.json', tuning) as TuningResult;
