import { InputError } from '../../core/errors.js';
import { shownPath } from '../../core/packages.js';
import { shellPath } from '../../io/shell.js';
import { defineCommand, loadRunners, type Runner } from '../flags/command.js';
import { readRunFlags, withRunFlags } from '../flags/run-flags.js';
import { presentRun } from '../running/present.js';

const runner: Runner = {
  kind: async () => (await import('../../balance/settings.js')).TUNING,
  async run(flags, presentation, file): Promise<void> {
    const { tune } = await import('../../balance/tune.js');
    const { tuningSummary } = await import('../format/balance.js');
    await presentRun({ ...file?.options, ...flags }, presentation, {
      command: 'tune',
      work: tune,
      summary: (result, out) => `${tuningSummary(result, out)}\n\nFiles: ${out}`,
      warnings: ({ warnings }) => (presentation.json ? warnings : []),
    });
  },
};

export default defineCommand({
  command: 'tune [file]',
  describe: "Search for rules that meet targets, or for an agent's strongest options",
  runner,
  builder(yargs) {
    const file = {
      type: 'string',
      describe: `Ranges and targets, in YAML or JSON; see ${shownPath('docs/tuning.md')}`,
    } as const;
    return withRunFlags(yargs.positional('file', file), 'The games of the whole search. Default: 20000')
      .example(
        `$0 tune ${shellPath(shownPath('experiments/rising-seas/fair-start.yaml'))} --out results/fair`,
        '',
      )
      .example('$0 tune --resume --out results/fair', '');
  },
  async handler(args): Promise<void> {
    if (args.file === undefined && !args.resume)
      throw new InputError(`name a file of ranges and targets. ${shownPath('docs/tuning.md')} has examples.`);
    const { readExperiment } = await import('../../runs/experiment.js');
    const file =
      args.file === undefined
        ? undefined
        : await readExperiment(args.file, [...(await loadRunners()).keys()], 'tuning');
    if (file && file.kind.name !== 'tuning')
      throw file.source.error(
        ['kind'],
        `this is no tuning, but of the kind ${file.kind.name}. Use \`deckhand run\`.`,
      );
    await runner.run(readRunFlags(args), args, file);
  },
});
