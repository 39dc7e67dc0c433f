import { join } from 'node:path';
import { parseAssignments, readValue } from '../../core/parameters.js';
import { adviserFlag, defineCommand, listFlag, ruleFlag, valueFlag } from '../flags/command.js';
import { moveTimeoutFlag, readNumberFlag } from '../flags/run-flags.js';

const SEAT = { type: 'integer', default: 0, min: 0 } as const;

export default defineCommand({
  command: 'play',
  describe: 'Play a game against agents, in the terminal',
  builder: (yargs) =>
    yargs
      .option('game', valueFlag('game', 'A name from `deckhand games`, or a module. Default: the first'))
      .option('agents', {
        ...listFlag('Your opponents, in seat order; the last fills the table. Default: mcts'),
        alias: ['agent', 'against'],
      })
      .option('rule', ruleFlag)
      .option('seat', valueFlag('seat', 'Yours, from 0. Default: 0'))
      .option('seed', valueFlag('seed', 'A whole number that decides the deal. Default: a new one'))
      .option('adviser', adviserFlag)
      .option('out', valueFlag('out', 'The file that the record is added to. Default: results/played.jsonl'))
      .option('move-timeout', moveTimeoutFlag)
      .example('$0 play --game rising-seas --rule tide=3', '')
      .example('$0 play --game outer-spade --rule players=3 --agents heuristic ./my-bot.ts --seat 1', ''),
  async handler(args): Promise<void> {
    const { gameNames } = await import('../../catalog.js');
    const { NUMBERS } = await import('../../runs/settings.js');
    const { PLAYED } = await import('../../records/append.js');
    const {
      game = gameNames[0],
      agents = ['mcts'],
      adviser = 'mcts',
      rule = [],
      out = join('results', PLAYED),
    } = args;
    await (await import('../terminal/session.js')).playInTerminal({
      ...{ game, agents, adviser, out },
      rules: parseAssignments(rule, 'the rule'),
      seat: readValue(SEAT, args.seat ?? SEAT.default, '--seat'),
      seed: await readNumberFlag('seed', args.seed),
      moveTimeout: (await readNumberFlag('moveTimeout', args.moveTimeout)) ?? NUMBERS.moveTimeout.default,
    });
  },
});
