// From a records file's bytes to its lines, a piece at a time, however an editor encoded it.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { codeOf, InputError, messageOf } from '../core/errors.js';
import { utf16Of } from '../io/encoding.js';

export const MAX_FILE_BYTES = 4 * 2 ** 30;
/** For a line, and for a record that is spread over several. */
export const MAX_RECORD_CHARACTERS = 4_000_000;

export function tooLong(path: string, line: number): InputError {
  const limit = MAX_RECORD_CHARACTERS.toLocaleString('en-US');
  return new InputError(
    `${path}, line ${line}: longer than the limit of ${limit} characters. Write one record a line.`,
  );
}

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  const tooLarge = new InputError(`${path} is larger than the limit of 4 GiB. Split it between lines.`);
  try {
    const facts = await stat(path);
    if (facts.isDirectory())
      throw new InputError(`${path} is a folder. Name a file, such as a run's records.jsonl.`);
    if (facts.size > MAX_FILE_BYTES) throw tooLarge;
    // A pipe has no size until it has been read.
    let size = 0;
    for await (const bytes of createReadStream(path)) {
      size += bytes.length;
      if (size > MAX_FILE_BYTES) throw tooLarge;
      yield bytes;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (codeOf(error) === 'ENOENT')
      throw new InputError(`${path} does not exist. A run writes records.jsonl only with --records.`);
    throw new InputError(`cannot read ${path}: ${messageOf(error)}`);
  }
}

function encodingOf(path: string, opening: Buffer): string {
  if (/^(1f8b|504b0304)/.test(opening.toString('hex', 0, 4)))
    throw new InputError(`${path} is compressed. Unpack it first.`);
  return utf16Of(opening) ?? 'utf-8';
}

/** Every line of the file, blank ones too. Lines may end in LF, CRLF or CR. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = '';
  let afterReturn = false;
  let line = 1;
  for await (const bytes of bytesOf(path)) {
    decoder ??= new TextDecoder(encodingOf(path, bytes));
    // Files joined end to end have byte-order marks in the middle too.
    const text = decoder.decode(bytes, { stream: true }).replaceAll('\ufeff', '');
    if (text.includes('\0'))
      throw new InputError(`${path} holds binary data. Save the records as UTF-8 text.`);
    const pieces = text.slice(afterReturn && text.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = text.endsWith('\r');
    for (const [index, piece] of pieces.entries()) {
      unfinished += piece;
      if (unfinished.length > MAX_RECORD_CHARACTERS) throw tooLong(path, line);
      if (index === pieces.length - 1) break;
      yield unfinished;
      unfinished = '';
      line++;
    }
  }
  yield unfinished;
}
