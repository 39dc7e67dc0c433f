import { defineCommand } from './command.js';
import { readRunFlags, withRunFlags } from './run-flags.js';

export default defineCommand({
  command: 'run <file>',
  describe: 'Run an experiment from a YAML or JSON file',
  builder(yargs) {
    const file = { type: 'string', demandOption: true, describe: 'Flags override its settings' } as const;
    return withRunFlags(yargs.positional('file', file))
      .example('$0 run ladder.yaml', '')
      .example('$0 run ladder.yaml --games 100 --out results/trial', '')
      .example('$0 run ladder.yaml --resume', '');
  },
  async handler(args): Promise<void> {
    const flags = Object.entries(await readRunFlags(args)).filter(([, value]) => value !== undefined);
    const file = await (await import('../arena/experiment/read.js')).readExperiment(args.file);
    const { locateError, tournamentOptions } = await import('../arena/experiment/tournament.js');
    const { playTournament } = await import('./play-tournament.js');
    const options = { ...(await tournamentOptions(file)), ...Object.fromEntries(flags) };
    await playTournament(options, Boolean(args.json)).catch((error: unknown) => {
      throw locateError(file, error);
    });
  },
});
