import type { Argv } from 'yargs';
import { parseAssignments, readValue } from '../../core/parameters.js';
import type { TrainOptions } from '../../learn/train.js';
import type { Backend } from '../../net/network.js';
import { defineCommand, jsonFlag, ruleFlag, valueFlag } from '../flags/command.js';
import { readNumberFlag, reportFlag } from '../flags/run-flags.js';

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

export default defineCommand({
  command: 'train',
  describe: 'Train a policy network by self-play',
  builder: (yargs) =>
    withTrainingFlags(
      yargs
        .option('game', valueFlag('game', 'A name from `deckhand games`, or a module'))
        .option('rule', ruleFlag),
    )
      .option('out', valueFlag('out', 'The folder to write. Default: a new one under results/'))
      .option('seed', valueFlag('seed', 'A whole number that decides every deal and weight. Default: 1'))
      .option('resume', {
        type: 'boolean',
        describe: 'Go on with the run in --out, or extend it to a larger budget',
      })
      .option('overwrite', { type: 'boolean', describe: 'Replace the run in --out' })
      .option('from', valueFlag('from', "Start from a model's folder, or from the model that is `shipped`"))
      .option('against', {
        type: 'string',
        array: true,
        requiresArg: true,
        describe: 'One agent to learn a best response to, or several to mix with self-play',
      })
      .option('rulers', {
        type: 'string',
        array: true,
        describe: 'Baseline agents to measure by. Default: greedy heuristic plain-mcts',
      })
      .option('set', { ...ruleFlag, describe: 'NAME=VALUE: a setting of the recipe; see docs/training.md' })
      .option('workers', valueFlag('workers', 'Threads that play and learn. Default: all cores'))
      .option('report', reportFlag)
      .option('json', jsonFlag)
      .example('$0 train --game rising-seas --hours 8 --out results/night', '')
      .example('$0 train --resume --out results/night', '')
      .example('$0 train --game outer-spade --rule players=4 --from shipped --minutes 10', '')
      .example('$0 train --game outer-spade --against heuristic --minutes 5', ''),
  async handler(args): Promise<void> {
    const { game, rule, out, resume, overwrite, from, against, rulers, set } = args;
    const options = {
      ...(await readTrainingFlags(args)),
      ...{ game, out, resume, overwrite, from, against, rulers },
      rules: rule && parseAssignments(rule, 'the rule'),
      recipe: set && parseAssignments(set, 'the setting'),
      seed: await readNumberFlag('seed', args.seed),
      workers: await readNumberFlag('workers', args.workers),
    };
    await (await import('../running/run-training.js')).runTraining(options, args);
  },
});
