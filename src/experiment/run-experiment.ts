/** The library's `runExperiment`: an experiment file of any kind, given to that kind's own call. */

import { resolve } from 'node:path';
import type { BalanceResult, TuningResult } from '../balance/results.js';
import { STUDY, TUNING } from '../balance/settings.js';
import { balance } from '../balance/study.js';
import { tune } from '../balance/tune.js';
import { InputError } from '../core/errors.js';
import { explain } from '../explain/explain.js';
import type { ExplainResult } from '../explain/results.js';
import { EXPLANATION } from '../explain/settings.js';
import { COMPARISON } from '../learn/comparison-manifest.js';
import type { ComparisonResult } from '../learn/comparison-verdicts.js';
import { TRAINING } from '../learn/manifest.js';
import type { TrainingResult } from '../learn/session.js';
import { type TrainOptions, train } from '../learn/train.js';
import type { TrainingProgress } from '../learn/trainer.js';
import { readExperiment } from '../runs/experiment.js';
import type { RunKind } from '../runs/kind.js';
import { overridden } from '../runs/overrides.js';
import type { Progress } from '../runs/progress.js';
import type { RunOptions } from '../runs/request.js';
import { checkKeys, HOSTING_KEYS } from '../runs/settings.js';
import type { TournamentResult } from '../tournament/runner.js';
import { TOURNAMENT } from '../tournament/settings.js';
import { type TournamentOptions, tournament } from '../tournament/tournament.js';

/** All but `file` and `baseDir` take the place of what the file says. One that its kind lacks is refused. */
export interface ExperimentOptions
  extends RunOptions,
    Pick<TournamentOptions, 'games' | 'seed' | 'redis' | 'onNotice' | 'onGame'>,
    Pick<TrainOptions, 'minutes' | 'hours' | 'updates' | 'backend'> {
  /** In YAML or JSON. */
  file: string;
  /** Where `file` starts. Default: the working directory. The paths within it start at its own folder. */
  baseDir?: string;
  onProgress?(progress: Progress | TrainingProgress): void;
}

interface Results {
  tournament: TournamentResult;
  balance: BalanceResult;
  tuning: TuningResult;
  training: TrainingResult;
  /** A training with `seeds` or `recipes`. */
  'training-comparison': ComparisonResult;
  explanation: ExplainResult;
}

/** Test `kind` to learn the type of `result`. Without an `out` in the file or the options, nothing was written. */
export type ExperimentResult = {
  [Kind in keyof Results]: { kind: Kind; out: string | undefined; result: Results[Kind] };
}[keyof Results];

/**
 * A file that implies no kind is of the first.
 * @internal
 */
export const CALLS = new Map<RunKind, (options: never) => Promise<Results[keyof Results]>>([
  [TOURNAMENT, tournament],
  [STUDY, balance],
  [TUNING, tune],
  [TRAINING, train],
  [EXPLANATION, explain],
]);

const KEYS: readonly (keyof ExperimentOptions)[] = [
  ...(['file', 'games', 'seed', 'minutes', 'hours', 'updates', 'backend', 'workers', 'redis'] as const),
  ...HOSTING_KEYS,
  ...(['out', 'resume', 'overwrite', 'baseDir', 'signal', 'onProgress', 'onNotice', 'onGame'] as const),
];

/** Bad input rejects with an `InputError` before anything is written. An aborted run can be resumed. */
export async function runExperiment(given: ExperimentOptions): Promise<ExperimentResult> {
  checkKeys(given, KEYS);
  const { file, baseDir, ...overrides } = given;
  if (typeof file !== 'string')
    throw new InputError("name an experiment's file, such as: file: 'ladder.yaml'");
  const experiment = await readExperiment(baseDir ? resolve(baseDir, file) : file, [...CALLS.keys()]);
  const { kind, options } = overridden(experiment, overrides);
  const result = await CALLS.get(kind)?.(options as never);
  const { name } = result && 'trainings' in result ? COMPARISON : kind;
  return { kind: name, out: options.out, result } as ExperimentResult;
}
