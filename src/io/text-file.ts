// From a file's bytes to its text, however an editor or a spreadsheet encoded it.
import { readFile, stat } from 'node:fs/promises';
import { codeOf, InputError, messageOf } from '../core/errors.js';
import { utf16Of } from './encoding.js';

const MAX_FILE_BYTES = 2 ** 30;
export const MAX_LINE_BYTES = 2 ** 20;
export const MAX_LINES = 10_000_000;

const CHUNK_BYTES = 2 ** 16;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const PACKED_FORMATS = [
  ['504b0304', 'a workbook or a zip archive. Save its games as CSV'],
  ['d0cf11e0', 'an Excel workbook. Save its games as CSV'],
  ['1f8b', 'compressed with gzip. Unpack it first'],
];

export interface FileText {
  /** The text, piece by piece, so that a large file is never one string. */
  chunks(): Generator<string>;
}

async function bytesOf(file: string): Promise<Buffer> {
  try {
    const facts = await stat(file);
    if (!facts.isFile())
      throw new InputError(`${file} is not a regular file. Name a games.csv or its folder.`);
    if (facts.size > MAX_FILE_BYTES) throw new InputError(`${file} is larger than the limit of 1 GiB.`);
    return await readFile(file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (codeOf(error) === 'ENOENT')
      throw new InputError(`${file} does not exist. Name a games.csv or its folder.`);
    throw new InputError(`cannot read ${file}: ${messageOf(error)}`);
  }
}

function* decoded(bytes: Buffer, encoding: string, fatal: boolean): Generator<string> {
  // Never flushed: a character cut in half at the very end belongs to a torn line, not to another encoding.
  const decoder = new TextDecoder(encoding, { fatal });
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    // Files joined end to end have byte-order marks in the middle too.
    yield decoder
      .decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true })
      .replaceAll('\ufeff', '');
  }
}

function encodingOf(bytes: Buffer): string {
  const utf16 = utf16Of(bytes);
  if (utf16) return utf16;
  try {
    for (const _ of decoded(bytes, 'utf-8', true));
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}

function checkLines(file: string, bytes: Buffer): void {
  const lineEnd = bytes.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const found = bytes.indexOf(lineEnd, start);
    const end = found < 0 ? bytes.length : found;
    if (end - start > MAX_LINE_BYTES)
      throw new InputError(`${file}, line ${line}: longer than the limit of 1 MiB.`);
    // The header is free.
    if (line > MAX_LINES + 1) throw new InputError(`${file} has more than the limit of ${MAX_LINES} lines.`);
    start = end + 1;
  }
}

/** Reads UTF-8, UTF-16 or Windows-1252, and refuses what is not text or is past a limit. */
export async function readText(file: string): Promise<FileText> {
  const bytes = await bytesOf(file);
  const packed = PACKED_FORMATS.find(([magic]) => bytes.toString('hex', 0, 4).startsWith(magic));
  if (packed) throw new InputError(`${file} is ${packed[1]}.`);
  const encoding = encodingOf(bytes);
  const [opening = ''] = decoded(bytes.subarray(0, 1024), encoding, false);
  // A crash can leave zeros after the last line; anywhere else they mean that this is no text.
  if (/^\0|\0[^\0]/.test(opening)) throw new InputError(`${file} is a binary file. Save its games as CSV.`);
  checkLines(file, bytes);
  return { chunks: () => decoded(bytes, encoding, false) };
}
