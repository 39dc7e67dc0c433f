import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { InputError, oneLine } from '../../core/errors.js';
import { readValue } from '../../core/parameters.js';
import { adviserFlag, defineCommand, listFlag, valueFlag } from '../flags/command.js';
import { moveTimeoutFlag, readNumberFlag } from '../flags/run-flags.js';
import { note, print } from '../format/output.js';

const PORT = { type: 'integer', default: 5252, min: 0, max: 65_535 } as const;

export default defineCommand({
  command: 'serve [dir]',
  describe: 'Play against agents, and step through records, in a browser',
  builder: (yargs) =>
    yargs
      .positional('dir', {
        type: 'string',
        describe: 'The folder whose records are shown, and where games are saved. Default: results',
      })
      .option('port', valueFlag('port', `On this machine alone; 0 for any. Default: ${PORT.default}`))
      .option('agents', listFlag('Agents to offer beside the built-in ones'))
      .option('game', listFlag('Modules of games to offer beside the built-in ones'))
      .option('adviser', adviserFlag)
      .option('workers', valueFlag('workers', 'Threads. Default: 2'))
      .option('move-timeout', moveTimeoutFlag)
      .example('$0 serve', '')
      .example('$0 serve results/night --agents mine=./bot.ts deep=mcts:iterations=30000', ''),
  async handler(args): Promise<void> {
    const { NUMBERS } = await import('../../runs/settings.js');
    const { interruptible } = await import('../running/interrupt.js');
    const { dir: folder = 'results', agents, game: games, adviser } = args;
    if (args.dir !== undefined && !existsSync(folder))
      throw new InputError(`the folder ${folder} does not exist.`);
    const { url, close } = await (await import('../../web/server.js')).serve({
      ...{ folder, agents, games, adviser, baseDir: process.cwd() },
      onFault: (message) => note(`warning: ${oneLine(message)}`),
      port: readValue(PORT, args.port ?? PORT.default, '--port'),
      workers: (await readNumberFlag('workers', args.workers)) ?? 2,
      moveTimeout: (await readNumberFlag('moveTimeout', args.moveTimeout)) ?? NUMBERS.moveTimeout.default,
    });
    await interruptible(async (signal) => {
      print(`The table is at ${url}\nRecords are read from, and games saved in: ${folder}\nCtrl-C stops it.`);
      await once(signal, 'abort');
      await close();
      signal.throwIfAborted();
    });
  },
});
