/** Reading a user's file whole, with an error that names the file and the cause. */

import { existsSync, readFileSync, statSync } from 'node:fs';
import { codeOf, InputError, messageOf } from '../core/errors.js';
import { decodeText } from './text.js';

const MAX_JSON_BYTES = 2 ** 28;
const PACKED_FORMATS = [
  ['504b0304', 'a workbook or a zip archive. Save what it holds as text, such as CSV'],
  ['d0cf11e0', 'an Excel workbook. Save it as CSV'],
  ['1f8b', 'compressed with gzip. Unpack it first'],
];

export function tooLarge(path: string, maxBytes: number): InputError {
  const power = Math.floor(Math.log2(maxBytes) / 10);
  return new InputError(
    `${path} is larger than the limit of ${maxBytes / 1024 ** power} ${' KMG'[power]}iB.`,
  );
}

export function unreadable(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(
    codeOf(error) === 'ENOENT' ? `${path} does not exist.` : `cannot read ${path}: ${messageOf(error)}`,
  );
}

/** Refuses a file whose first bytes are not those of text. */
export function checkIsText(path: string, bytes: Buffer): void {
  const packed = PACKED_FORMATS.find(([magic]) => bytes.toString('hex', 0, 4).startsWith(magic));
  // A crash can leave zeros after the last line, but nothing follows them.
  const isBinary = /^\0|\0[^\0]/.test(decodeText(bytes.subarray(0, 1024)));
  if (packed || isBinary)
    throw new InputError(`${path} is not plain text, but ${packed?.[1] ?? 'binary data'}.`);
}

/** The bytes of a text file. */
export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const facts = statSync(path);
    if (!facts.isFile()) throw new InputError(`${path} is not a regular file.`);
    if (facts.size > maxBytes) throw tooLarge(path, maxBytes);
    const bytes = readFileSync(path);
    checkIsText(path, bytes);
    return bytes;
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function readJson<Content>(path: string): Content {
  try {
    return JSON.parse(decodeText(readBytes(path, MAX_JSON_BYTES)));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** A JSON file in a format up to `newest`. Undefined if there is no such file. */
export function readVersioned<Content>(path: string, newest: number): Content | undefined {
  if (!existsSync(path)) return undefined;
  const content = readJson<Content & { format?: unknown }>(path);
  if (typeof content?.format !== 'number') throw new InputError(`${path} has no format, so no run wrote it.`);
  if (content.format <= newest) return content;
  throw new InputError(`${path} has format ${content.format}, from a newer Deckhand. Upgrade to read it.`);
}
