/** How every kind of run takes `out`, `resume` and `overwrite`. */
import { InputError } from '../core/errors.js';
import type { Mode } from './directory.js';

export function modeOf({
  out,
  resume,
  overwrite,
}: {
  out?: string;
  resume?: boolean;
  overwrite?: boolean;
}): Mode {
  if (out === '') throw new InputError('--out needs the name of a folder.');
  if (resume && overwrite) throw new InputError('choose --resume or --overwrite, not both.');
  if (resume && out === undefined)
    throw new InputError('--resume needs --out, the folder of the run to go on with.');
  return resume ? 'resume' : overwrite ? 'overwrite' : 'new';
}

/** The run in `out`, if there is one, supplies whatever the caller leaves out. */
export function inherit<Options extends { game?: string }>(
  options: Options,
  out: string,
  earlier: Partial<Options> | undefined,
): Options {
  if (earlier === undefined && options.game === undefined)
    throw new InputError(`there is no run to resume in ${out}.`);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  // Another game is refused later, with a better message than its rules would give.
  const rules = options.game === undefined || options.game === earlier?.game ? {} : { rules: undefined };
  return { ...earlier, ...rules, ...Object.fromEntries(given) } as Options;
}
