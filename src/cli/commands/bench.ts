import { defineCommand } from '../flags/command.js';
import { jsonFlag, listFlag, numberFlag } from '../flags/flags.js';
import { count, print, printJson, table } from '../format/output.js';

const SECONDS = { type: 'number', default: 1, min: 0.01, max: 600 } as const;

export default defineCommand({
  command: 'bench',
  describe: 'Measure engine, search and tournament speed on one thread',
  builder: (yargs) =>
    yargs
      .option('game', listFlag('Names, or paths of modules. Default: rising-seas and outer-spade'))
      .option('seconds', numberFlag('seconds', SECONDS, 'Time spent on each figure. Default: 1'))
      .option('json', jsonFlag)
      .example('$0 bench', '')
      .example('$0 bench --game outer-spade --seconds 5 --json', '')
      .example('$0 bench --game rising-seas ./my-game.ts', ''),
  async handler(args): Promise<void> {
    const { bench } = await import('../../analysis/bench.js');
    const { benchedGames } = await import('../../catalog.js');
    const speeds = await bench(args.game ?? benchedGames, args.seconds ?? SECONDS.default);
    if (args.json) return printJson(speeds);
    const rows = Object.entries(speeds).map(([game, speed]) => [
      game,
      count(speed.playoutMovesPerSecond),
      speed.meanMoves.toFixed(2),
      count(speed.searchIterationsPerSecond),
      count(speed.tournamentGamesPerSecond),
    ]);
    print(
      table(
        ['game', 'playout moves/s', 'moves a game', 'search iterations/s', 'tournament games/s'],
        rows,
        'lrrrr',
      ),
    );
  },
});
