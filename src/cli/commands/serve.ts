import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { InputError, oneLine } from '../../core/errors.js';
import { NUMBERS, readHosting } from '../../runs/settings.js';
import { defineCommand } from '../flags/command.js';
import {
  adviserFlag,
  hostingFlags,
  listFlag,
  moveTimeoutFlag,
  numberFlag,
  workersFlag,
} from '../flags/flags.js';
import { note, print } from '../format/output.js';
import { interruptible } from '../running/interrupt.js';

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
      .option('port', numberFlag('port', PORT, `On this machine alone; 0 for any. Default: ${PORT.default}`))
      .option('agents', listFlag('Agents to offer beside the built-in ones'))
      .option('game', listFlag('Modules of games to offer beside the built-in ones'))
      .option('adviser', adviserFlag)
      .option('workers', { ...workersFlag, describe: 'Threads. Default: 2' })
      .option('move-timeout', moveTimeoutFlag)
      .options(hostingFlags)
      .example('$0 serve', '')
      .example('$0 serve results/night --agents mine=./bot.ts deep=mcts:iterations=30000', ''),
  async handler(args): Promise<void> {
    const { port = PORT.default, workers = 2, moveTimeout = NUMBERS.moveTimeout.default } = args;
    const { dir: folder = 'results', agents, game: games, adviser } = args;
    if (args.dir !== undefined && !existsSync(folder))
      throw new InputError(`the folder ${folder} does not exist.`);
    const { url, close } = await (await import('../../web/server.js')).serve({
      ...{ folder, agents, games, adviser, port, workers, moveTimeout, baseDir: process.cwd() },
      ...readHosting(args),
      onFault: (message) => note(`warning: ${oneLine(message)}`),
    });
    await interruptible(async (signal) => {
      print(`The table is at ${url}\nRecords are read from, and games saved in: ${folder}\nCtrl-C stops it.`);
      await once(signal, 'abort');
      await close();
      signal.throwIfAborted();
    });
  },
});
