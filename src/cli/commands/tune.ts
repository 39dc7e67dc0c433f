import { InputError } from '../../core/errors.js';
import { defineCommand } from '../flags/command.js';
import { given, readRunFlags, withRunFlags } from '../flags/run-flags.js';

export default defineCommand({
  command: 'tune [file]',
  describe: "Search for rules that meet targets, or for an agent's strongest options",
  builder(yargs) {
    const file = {
      type: 'string',
      describe: 'Ranges and targets, in YAML or JSON; see docs/tuning.md',
    } as const;
    return withRunFlags(yargs.positional('file', file), 'The games of the whole search. Default: 20000')
      .example('$0 tune experiments/rising-seas/fair-start.yaml --out results/fair', '')
      .example('$0 tune --resume --out results/fair', '');
  },
  async handler(args): Promise<void> {
    const flags = given(await readRunFlags(args));
    const { runTuning } = await import('../running/run-balance.js');
    if (args.file === undefined) {
      if (!args.resume)
        throw new InputError('name a file of ranges and targets. docs/tuning.md has examples.');
      return runTuning(flags, args);
    }
    const { readExperiment } = await import('../../runs/experiment/read.js');
    const { experiment, source } = await readExperiment(args.file, 'tuning');
    if (experiment.kind !== 'tuning')
      throw source.error(
        ['kind'],
        `this is no tuning, but of the kind ${experiment.kind}. Use \`deckhand run\`.`,
      );
    const options = await (await import('../../balance/experiment.js')).tuningOptions({ experiment, source });
    await runTuning({ ...options, ...flags }, args);
  },
});
