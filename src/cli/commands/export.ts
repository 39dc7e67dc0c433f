import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { readValue } from '../../core/parameters.js';
import { defineCommand, jsonFlag, valueFlag } from '../flags/command.js';
import { count, print, printJson } from '../format/output.js';
import { interruptible } from '../running/interrupt.js';

const VERSION = { type: 'integer', default: 1, min: 0 } as const;

export default defineCommand({
  command: 'export <file>',
  describe: 'Turn game records into arrays for NumPy',
  builder: (yargs) =>
    yargs
      .positional('file', {
        type: 'string',
        demandOption: true,
        describe: 'Records, or a run played with --records',
      })
      .option('out', valueFlag('out', 'The folder to make'))
      .option('game', valueFlag('game', 'The module of your own game, if the records are of one'))
      .option(
        'feature-version',
        valueFlag('feature-version', "Which version of the game's features. Default: the first"),
      )
      .option('json', jsonFlag)
      .example('$0 tournament --game outer-spade --agents mcts --records --out results/mcts', '')
      .example('$0 export results/mcts --out results/mcts-data', ''),
  async handler(args): Promise<void> {
    const { out } = args;
    if (out === undefined) throw new InputError('name a folder to make, such as: --out results/data');
    const { findGame, loadGame } = await import('../../loading/game-source.js');
    const { selectRecords } = await import('../../records/selection.js');
    const { FILES } = await import('../../runs/files.js');
    const { exportRecords } = await import('../../learn/export.js');
    const isRun = existsSync(args.file) && statSync(args.file).isDirectory();
    const file = isRun ? join(args.file, FILES.records) : args.file;
    if (isRun && !existsSync(file))
      throw new InputError(`there is no ${file}. Play the tournament with --records.`);
    const game =
      args.game === undefined ? undefined : await loadGame(await findGame(args.game, process.cwd()));
    const version = args['feature-version'];
    const featureVersion =
      version === undefined ? undefined : readValue(VERSION, version, '--feature-version');
    const summary = await interruptible((signal) =>
      exportRecords(selectRecords(file, { game }), out, signal, featureVersion),
    );
    if (args.json) return printJson({ ...summary, out });
    const skipped =
      summary.skipped > 0 ? ` Left out ${count(summary.skipped)} unfinished or forfeited games.` : '';
    print(
      `Wrote ${count(summary.decisions)} decisions from ${count(summary.games)} games to ${out}.${skipped}`,
    );
  },
});
