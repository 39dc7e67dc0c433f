import type { Argv } from 'yargs';
import { readValue } from '../../core/parameters.js';
import type { TrainOptions } from '../../learn/train.js';
import type { Backend } from '../../net/network.js';
import { valueFlag } from './flags.js';

type TrainingArguments = Partial<Record<'minutes' | 'hours' | 'updates' | 'backend', string>>;

/** The flags that `train` and `run` share. */
export function withTrainingFlags<T>(yargs: Argv<T>): Argv<T & TrainingArguments> {
  return yargs
    .option('minutes', valueFlag('minutes', 'Total training time, including resumed runs'))
    .option('hours', valueFlag('hours', 'The same, in hours'))
    .option('updates', valueFlag('updates', 'Total updates. Only this gives identical weights every time'))
    .option('backend', valueFlag('backend', 'simd, native (tfjs-node) or wasm. Default: the fastest'));
}

/** Flags that were not given are undefined. */
export async function readTrainingFlags(args: TrainingArguments): Promise<Partial<TrainOptions>> {
  const { BUDGETS } = await import('../../learn/settings.js');
  const amount = (unit: keyof typeof BUDGETS): number | undefined =>
    args[unit] === undefined ? undefined : readValue(BUDGETS[unit], args[unit], `--${unit}`);
  return {
    minutes: amount('minutes'),
    hours: amount('hours'),
    updates: amount('updates'),
    backend: args.backend as Backend,
  };
}
