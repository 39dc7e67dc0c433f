import { once } from 'node:events';
import { InputError } from '../../core/errors.js';
import { readValue } from '../../core/parameters.js';
import { defineCommand, jsonFlag, valueFlag } from '../flags/command.js';
import { readNumberFlag } from '../flags/run-flags.js';
import { print, printJson } from '../format/output.js';
import { interruptible } from '../running/interrupt.js';

const ROWS_OF_TEXT = 10;

function wholeFlag(name: string, text: string | undefined, min: number): number | undefined {
  return text === undefined
    ? undefined
    : readValue({ type: 'integer', default: min, min }, text, `--${name}`);
}

export default defineCommand({
  command: 'analyze <file>',
  describe: "Rank the moves where a record stops, or find a game's costliest moves",
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: 'Records, one a line' })
      .option('agent', valueFlag('agent', 'Any agent, written as for `deckhand tournament`. Default: mcts'))
      .option('seed', valueFlag('seed', "A whole number that decides the agent's samples. Default: 1"))
      .option('game', valueFlag('game', 'The module of your own game, if the records are of one'))
      .option('index', valueFlag('index', 'Only the game with this index, as in games.csv'))
      .option('move', valueFlag('move', 'The position before this move, counted from 1'))
      .option(
        'top',
        valueFlag('top', `Moves to list for each record. Default: ${ROWS_OF_TEXT}, or all in JSON`),
      )
      .option('blunders', {
        type: 'boolean',
        describe: 'Go through whole games for the moves that cost most',
      })
      .option('workers', valueFlag('workers', 'Threads. Default: all cores'))
      .option(
        'move-timeout',
        valueFlag('move-timeout', 'Seconds that the agent has for a search. Default: 30'),
      )
      .option('json', jsonFlag)
      .example('$0 analyze my-game.jsonl', '')
      .example('$0 analyze my-game.jsonl --move 12 --agent mcts:iterations=100000', '')
      .example('$0 analyze results/run/records.jsonl --index 7 --blunders', ''),
  async handler(args): Promise<void> {
    const index = wholeFlag('index', args.index, 0);
    const move = wholeFlag('move', args.move, 1);
    const top = wholeFlag('top', args.top, 1) ?? (args.json ? Infinity : ROWS_OF_TEXT);
    if (args.blunders && move !== undefined)
      throw new InputError('--blunders goes through whole games. Leave it out, or leave out --move.');
    const { findAgent } = await import('../../loading/agent-source.js');
    const { parseAgentSpec } = await import('../../loading/agent-spec.js');
    const { Analysis } = await import('../../analysis/analysis.js');
    const { findGame } = await import('../../loading/game-source.js');
    const { NUMBERS } = await import('../../runs/settings.js');
    const { BLUNDERS, POSITION } = await import('../format/analysis.js');
    const analysis = await Analysis.of(args.file, {
      seed: (await readNumberFlag('seed', args.seed)) ?? NUMBERS.seed.default,
      workers: (await readNumberFlag('workers', args.workers)) ?? NUMBERS.workers.default,
      moveTimeout: (await readNumberFlag('moveTimeout', args.moveTimeout)) ?? NUMBERS.moveTimeout.default,
      agent: await findAgent(parseAgentSpec(args.agent ?? 'mcts'), process.cwd()),
      game: args.game === undefined ? undefined : await findGame(args.game, process.cwd()),
      index,
      move,
      everyDecision: args.blunders,
    });
    const form = args.blunders ? BLUNDERS : POSITION;
    await interruptible(async (signal, onProgress) => {
      let gap = '';
      for await (const analyzed of analysis.run(signal, onProgress)) {
        if (args.json) printJson(form.json(analyzed, top));
        else print(gap + form.text(analyzed, top));
        gap = '\n';
        // Output that a slow reader has not taken yet would pile up in memory.
        if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain', { signal });
      }
    });
  },
});
