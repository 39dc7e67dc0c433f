import type { Argv } from 'yargs';
import { readValue } from '../../core/parameters.js';
import type { TournamentOptions } from '../../tournament/tournament.js';
import { jsonFlag, valueFlag } from './command.js';

type RunArguments = Partial<
  Record<'games' | 'seed' | 'workers' | 'out' | 'redis', string> &
    Record<'resume' | 'overwrite' | 'json' | 'report', boolean>
>;

export const moveTimeoutFlag = valueFlag(
  'move-timeout',
  'Seconds that an agent may take for a move. Default: 30',
);

/** How a run presents its results. */
export interface Presentation {
  readonly json?: boolean;
  /** False after `--no-report`. */
  readonly report?: boolean;
}

export const reportFlag = {
  type: 'boolean',
  describe: 'Write report.html at the end, as by default; --no-report does not',
} as const;

/** The flags of every command that plays games into a folder. */
export function withRunFlags<T>(yargs: Argv<T>, games: string): Argv<T & RunArguments> {
  return yargs
    .option('games', valueFlag('games', games))
    .option('seed', valueFlag('seed', 'A whole number that decides every deal. Default: 1'))
    .option('workers', valueFlag('workers', 'Threads. Default: all cores'))
    .option('redis', valueFlag('redis', 'Have `deckhand worker`s on this Redis URL play the games'))
    .option('out', valueFlag('out', 'The folder to write. Default: a new one under results/'))
    .option('resume', {
      type: 'boolean',
      describe: 'Go on with the run in --out, or extend it to more --games',
    })
    .option('overwrite', { type: 'boolean', describe: 'Replace the results in --out' })
    .option('report', reportFlag)
    .option('json', jsonFlag);
}

export async function readNumberFlag(
  name: 'games' | 'seed' | 'workers' | 'moveTimeout',
  text: string | undefined,
): Promise<number | undefined> {
  const { NUMBERS } = await import('../../runs/settings.js');
  const flag = `--${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
  return text === undefined ? undefined : readValue(NUMBERS[name], text, flag);
}

/** Flags that were not given are undefined. */
export async function readRunFlags(args: RunArguments): Promise<TournamentOptions> {
  return {
    games: await readNumberFlag('games', args.games),
    seed: await readNumberFlag('seed', args.seed),
    workers: await readNumberFlag('workers', args.workers),
    out: args.out,
    redis: args.redis,
    resume: args.resume,
    overwrite: args.overwrite,
  };
}

export function given(flags: object): object {
  return Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
}
