import { readValue } from '../../core/parameters.js';
import { defineCommand, jsonFlag, valueFlag } from '../flags/command.js';
import { count, print, printJson, table } from '../format/output.js';

const SECONDS = { type: 'number', default: 1, min: 0.01, max: 600 } as const;

export default defineCommand({
  command: 'bench',
  describe: 'Measure engine and search speed on one thread',
  builder: (yargs) =>
    yargs
      .option('game', {
        type: 'string',
        array: true,
        describe: 'Names, or paths of modules. Default: rising-seas and outer-spade',
        requiresArg: true,
      })
      .option('seconds', valueFlag('seconds', 'Time spent on each figure. Default: 1'))
      .option('json', jsonFlag)
      .example('$0 bench', '')
      .example('$0 bench --game outer-spade --seconds 5 --json', '')
      .example('$0 bench --game rising-seas ./my-game.ts', ''),
  async handler(args): Promise<void> {
    const seconds = readValue(SECONDS, args.seconds ?? SECONDS.default, '--seconds');
    const { bench } = await import('../../analysis/bench.js');
    const { benchedGames } = await import('../../catalog.js');
    const speeds = await bench(args.game ?? benchedGames, seconds);
    if (args.json) return printJson(speeds);
    const rows = Object.entries(speeds).map(([game, speed]) => [
      game,
      count(speed.playoutMovesPerSecond),
      speed.meanMoves.toFixed(2),
      count(speed.searchIterationsPerSecond),
    ]);
    print(table(['game', 'playout moves/s', 'moves a game', 'search iterations/s'], rows, 'lrrr'));
  },
});
