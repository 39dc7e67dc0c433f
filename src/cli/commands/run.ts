import { InputError } from '../../core/errors.js';
import type { ExperimentFile } from '../../runs/experiment/read.js';
import type { TournamentExperiment, TrainingExperiment } from '../../runs/experiment/schema.js';
import { defineCommand } from '../flags/command.js';
import { given, type Presentation, readRunFlags, withRunFlags } from '../flags/run-flags.js';
import { readTrainingFlags, withTrainingFlags } from './train.js';

function refuseFlags(flags: object, kind: string): void {
  const [stray] = Object.keys(given(flags));
  if (stray !== undefined)
    throw new InputError(`--${stray} does not apply to an experiment of the kind ${kind}.`);
}

async function runTournament(
  file: ExperimentFile<TournamentExperiment>,
  flags: object,
  presentation: Presentation,
): Promise<void> {
  const { locateError, tournamentOptions } = await import('../../tournament/experiment.js');
  const { playTournament } = await import('../running/play-tournament.js');
  await playTournament({ ...(await tournamentOptions(file)), ...flags }, presentation).catch(
    (error: unknown) => {
      throw locateError(file, error);
    },
  );
}

async function runTrainingFile(
  file: ExperimentFile<TrainingExperiment>,
  flags: object,
  presentation: Presentation,
): Promise<void> {
  const options = await (await import('../../learn/experiment.js')).trainingOptions(file);
  // A budget on the command line replaces the file's, whatever the unit of either.
  const units = ['minutes', 'hours', 'updates'] as const;
  if (units.some((unit) => unit in flags)) for (const unit of units) options[unit] = undefined;
  await (await import('../running/run-training.js')).runTraining({ ...options, ...flags }, presentation);
}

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
    const { games, ...shared } = await readRunFlags(args);
    const training = await readTrainingFlags(args);
    const { experiment, source } = await (await import('../../runs/experiment/read.js')).readExperiment(
      args.file,
    );
    refuseFlags(experiment.kind === 'training' ? { games, redis: shared.redis } : training, experiment.kind);
    const flags = given({ ...shared, ...training, games });
    if (experiment.kind === 'training') return runTrainingFile({ experiment, source }, flags, args);
    if (experiment.kind === 'tournament') return runTournament({ experiment, source }, flags, args);
    const { studyOptions, tuningOptions } = await import('../../balance/experiment.js');
    const { runStudy, runTuning } = await import('../running/run-balance.js');
    if (experiment.kind === 'balance')
      await runStudy({ ...(await studyOptions({ experiment, source })), ...flags }, args);
    else await runTuning({ ...(await tuningOptions({ experiment, source })), ...flags }, args);
  },
});
