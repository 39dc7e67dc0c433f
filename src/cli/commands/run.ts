import { definedIn } from '../../runs/settings.js';
import { defineCommand, loadRunners } from '../flags/command.js';
import { readRunFlags, withRunFlags } from '../flags/run-flags.js';
import { readTrainingFlags, withTrainingFlags } from '../flags/training-flags.js';

export default defineCommand({
  command: 'run <file>',
  describe: 'Run an experiment from a YAML or JSON file',
  builder(yargs) {
    const file = { type: 'string', demandOption: true, describe: 'Flags override its settings' } as const;
    return withTrainingFlags(withRunFlags(yargs.positional('file', file), "In place of the file's games"))
      .example('$0 run ladder.yaml', '')
      .example('$0 run ladder.yaml --games 100 --out results/trial', '')
      .example('$0 run ladder.yaml --resume', '');
  },
  async handler(args): Promise<void> {
    const { readExperiment } = await import('../../runs/experiment.js');
    const { overridden } = await import('../../runs/overrides.js');
    const flags = { ...readRunFlags(args), ...definedIn(await readTrainingFlags(args)) };
    const runners = await loadRunners();
    const file = overridden(await readExperiment(args.file, [...runners.keys()]), flags);
    await runners.get(file.kind)?.run(flags, args, file);
  },
});
