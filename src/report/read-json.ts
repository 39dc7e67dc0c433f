import { readFileSync } from 'node:fs';
import { codeOf, InputError, messageOf } from '../core/errors.js';
import { decodeText } from '../io/text.js';

/** A JSON file of a run, in a format up to `newest`. Undefined if there is no such file. */
export function readVersioned(path: string, newest: number): Record<string, unknown> | undefined {
  let value: Record<string, unknown> | null;
  try {
    value = JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new InputError(`cannot read ${path}: ${messageOf(error)}`);
  }
  if (typeof value?.format !== 'number') throw new InputError(`${path} has no format, so no run wrote it.`);
  if (value.format > newest)
    throw new InputError(`${path} has format ${value.format}, from a newer Deckhand. Upgrade to read it.`);
  return value;
}

export function unfinished(folder: string, file: string, advice = ''): InputError {
  return new InputError(
    `${folder} has no ${file}, so its run has not finished. Let it end, or go on with it by --resume.${advice}`,
  );
}
