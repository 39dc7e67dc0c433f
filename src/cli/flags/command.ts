import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';
import { InputError } from '../../core/errors.js';

/** A command imports what it needs inside `handler`, so that `--help` starts fast. */
export function defineCommand<Arguments>(command: {
  command: string;
  describe: string;
  builder(yargs: Argv): Argv<Arguments>;
  handler(args: ArgumentsCamelCase<Arguments>): Promise<void>;
}): CommandModule {
  return command as unknown as CommandModule;
}

/** A flag that takes one value. Numbers are read as text, and checked where their range is known. */
export function valueFlag(
  name: string,
  describe: string,
): { type: 'string'; describe: string; requiresArg: true; coerce(value: string | string[]): string } {
  return {
    type: 'string',
    describe,
    requiresArg: true,
    coerce(value: string | string[]): string {
      if (Array.isArray(value)) throw new InputError(`--${name} is given twice.`);
      return value;
    },
  };
}

export const jsonFlag = {
  type: 'boolean',
  describe: 'Print JSON, and nothing else, on standard output',
} as const;

/** A flag that takes several values, or is given several times. */
export function listFlag(describe: string): {
  type: 'string';
  array: true;
  requiresArg: true;
  describe: string;
} {
  return { type: 'string', array: true, requiresArg: true, describe };
}

export const ruleFlag = listFlag('NAME=VALUE; see `deckhand games`');

export const adviserFlag = valueFlag('adviser', 'The agent that gives hints. Default: mcts');
