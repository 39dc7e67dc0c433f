import { readdirSync } from 'node:fs';
import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';
import type { Experiment } from '../../runs/experiment.js';
import type { RunKind } from '../../runs/kind.js';

/** How a run presents its results. */
export interface Presentation {
  readonly json?: boolean;
  /** False after `--no-report`. */
  readonly report?: boolean;
}

/** What `deckhand run` needs of a command that begins a kind of run. */
export interface Runner {
  kind(): Promise<RunKind>;
  /** `flags` are the options that were given at the command line, which override the file's. */
  run(flags: object, presentation: Presentation, file?: Experiment): Promise<void>;
}

export type Command = CommandModule & { readonly runner?: Runner };

/** A command imports what it needs inside `handler`, so that `--help` starts fast. */
export function defineCommand<Arguments>(command: {
  command: string;
  describe: string;
  runner?: Runner;
  builder(yargs: Argv): Argv<Arguments>;
  handler(args: ArgumentsCamelCase<Arguments>): Promise<void>;
}): Command {
  return command as unknown as Command;
}

/** `--help` lists these first, and then the rest by name. */
const FOREMOST = [
  'tournament',
  'league',
  'balance',
  'tune',
  'train',
  'play',
  'serve',
  'run',
  'report',
  'rate',
  'replay',
  'analyze',
];

/** Every file in the folder of commands is one. */
export async function loadCommands(): Promise<Command[]> {
  const folder = new URL('../commands/', import.meta.url);
  const names = readdirSync(folder).flatMap((file) => /^([a-z-]+)\.js$/.exec(file)?.[1] ?? []);
  const ordered = [...new Set([...FOREMOST, ...names.sort()])];
  return Promise.all(ordered.map(async (name) => (await import(new URL(`${name}.js`, folder).href)).default));
}

export async function loadRunners(): Promise<Map<RunKind, Runner>> {
  const runners = (await loadCommands()).flatMap(({ runner }) => runner ?? []);
  return new Map(await Promise.all(runners.map(async (runner) => [await runner.kind(), runner] as const)));
}
