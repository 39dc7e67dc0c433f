import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { isNoRoom, writeFailure } from '../../io/write.js';
import { defineCommand } from '../flags/command.js';
import { FROM_ZERO, jsonFlag, numberFlag, ownGameFlag, valueFlag } from '../flags/flags.js';
import { count, print, printJson } from '../format/output.js';
import { interruptible } from '../running/interrupt.js';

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
      .option('game', ownGameFlag)
      .option(
        'feature-version',
        numberFlag('feature-version', FROM_ZERO, "Which version of the game's features. Default: the first"),
      )
      .option('json', jsonFlag)
      .example('$0 tournament --game outer-spade --agents mcts --records --out results/mcts', '')
      .example('$0 export results/mcts --out results/mcts-data', ''),
  async handler(args): Promise<void> {
    const { out } = args;
    if (out === undefined) throw new InputError('name a folder to make, such as: --out results/data');
    const { findDefinition } = await import('../../loading/game-source.js');
    const { selectRecords } = await import('../../records/selection.js');
    const { FILES } = await import('../../runs/files.js');
    const { exportRecords } = await import('../../learn/dataset/export.js');
    const isRun = existsSync(args.file) && statSync(args.file).isDirectory();
    const file = isRun ? join(args.file, FILES.records) : args.file;
    if (isRun && !existsSync(file))
      throw new InputError(`there is no ${file}. Play the tournament with --records.`);
    const game = args.game === undefined ? undefined : await findDefinition(args.game);
    const summary = await interruptible((signal) =>
      exportRecords(selectRecords(file, { game }), out, signal, args.featureVersion),
    ).catch((error: unknown) => {
      throw isNoRoom(error) ? writeFailure(out, error) : error;
    });
    if (args.json) return printJson({ ...summary, out });
    const skipped =
      summary.skipped > 0 ? ` Left out ${count(summary.skipped)} unfinished or forfeited games.` : '';
    print(
      `Wrote ${count(summary.decisions)} decisions from ${count(summary.games)} games to ${out}.${skipped}`,
    );
  },
});
