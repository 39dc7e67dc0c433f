import type { AnalyzedRecord } from '../../analysis/analysis.js';
import { InputError } from '../../core/errors.js';
import { readHosting, readNumbers } from '../../runs/settings.js';
import { defineCommand } from '../flags/command.js';
import {
  hostingFlags,
  indexFlag,
  jsonFlag,
  moveTimeoutFlag,
  numberFlag,
  ownGameFlag,
  seedFlag,
  valueFlag,
  workersFlag,
} from '../flags/flags.js';
import { drained, print, printJson } from '../format/output.js';
import { interruptible } from '../running/interrupt.js';

const ROWS_OF_TEXT = 10;
const FROM_ONE = { type: 'integer', default: 1, min: 1 } as const;

export default defineCommand({
  command: 'analyze <file>',
  describe: "Rank the moves where a record stops, or find a game's costliest moves",
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: 'Records, one a line' })
      .option('agent', valueFlag('agent', 'Any agent, written as for `deckhand tournament`. Default: mcts'))
      .option('seed', seedFlag("the agent's samples"))
      .option('game', ownGameFlag)
      .option('index', indexFlag)
      .option('move', numberFlag('move', FROM_ONE, 'The position before this move, counted from 1'))
      .option(
        'top',
        numberFlag(
          'top',
          FROM_ONE,
          `Moves to list for each record. Default: ${ROWS_OF_TEXT}, or all in JSON`,
        ),
      )
      .option('blunders', {
        type: 'boolean',
        describe: 'Go through whole games for the moves that cost most',
      })
      .option('workers', workersFlag)
      .option('move-timeout', moveTimeoutFlag)
      .options(hostingFlags)
      .option('json', jsonFlag)
      .example('$0 analyze my-game.jsonl', '')
      .example('$0 analyze my-game.jsonl --move 12 --agent mcts:iterations=100000', '')
      .example('$0 analyze results/run/records.jsonl --index 7 --blunders', ''),
  async handler(args): Promise<void> {
    const { index, move, blunders: everyDecision, top = args.json ? Infinity : ROWS_OF_TEXT } = args;
    if (args.blunders && move !== undefined)
      throw new InputError('--blunders goes through whole games. Leave it out, or leave out --move.');
    const { findAgent } = await import('../../loading/agent-source.js');
    const { parseAgentSpec } = await import('../../loading/agent-spec.js');
    const { prepareAnalysis } = await import('../../analysis/analysis.js');
    const { findGame } = await import('../../loading/game-source.js');
    const { BLUNDERS, POSITION } = await import('../format/analysis.js');
    const agent = await findAgent(parseAgentSpec(args.agent ?? 'mcts'), process.cwd());
    const game = args.game === undefined ? undefined : await findGame(args.game, process.cwd());
    const analyze = await prepareAnalysis(args.file, {
      ...readNumbers(args),
      ...readHosting(args),
      agent,
      game,
      index,
      move,
      everyDecision,
    });
    const form = everyDecision ? BLUNDERS : POSITION;
    let gap = '';
    const onRecord = async (analyzed: AnalyzedRecord): Promise<void> => {
      if (args.json) printJson(form.json(analyzed, top));
      else print(gap + form.text(analyzed, top));
      gap = '\n';
      await drained();
    };
    await interruptible((signal, onProgress) => analyze({ signal, onProgress, onRecord }));
  },
});
