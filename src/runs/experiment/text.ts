/** From an experiment file's bytes to text that a YAML parser takes. Every line keeps its number. */
import { stat } from 'node:fs/promises';
import { codeOf, InputError, messageOf } from '../../core/errors.js';
import { readText } from '../../io/text-file.js';

const MAX_FILE_BYTES = 256 * 2 ** 10;

const QUOTED_OR_COMMENT =
  /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'|(?<!\S)#.*|(?<=^|[\s,{}[\]"\d])(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/g;

async function decode(file: string): Promise<string> {
  const facts = await stat(file).catch((error: unknown) => {
    const reason = codeOf(error) === 'ENOENT' ? 'there is no such file.' : messageOf(error);
    throw new InputError(`cannot read ${file}: ${reason}`);
  });
  if (!facts.isFile()) throw new InputError(`${file} is not a regular file. Name a .yaml or .json file.`);
  if (facts.size > MAX_FILE_BYTES) throw new InputError(`${file} is larger than the limit of 256 KiB.`);
  const text = await readText(file).catch((error: unknown) => {
    if (messageOf(error).startsWith('cannot read')) throw error;
    // Its advice is for tables.
    throw new InputError(`${file} is not plain text. Save it as YAML or JSON.`);
  });
  return [...text.chunks()].join('');
}

/** JSON is YAML already, trailing commas included, but for the comments that people add to it. */
function withoutJsonComments(text: string): string {
  const bare = text.replace(QUOTED_OR_COMMENT, (match, comment) =>
    comment ? match.replace(/[^\n]/g, ' ') : match,
  );
  return bare.trimStart().startsWith('{') ? bare : text;
}

/** YAML forbids tabs in indentation. Each counts as one step of the file's own, or as the width of `- `. */
function withoutTabIndents(text: string): string {
  const step = /^ +(?=[^\s#])/m.exec(text)?.[0].slice(0, 8) ?? '  ';
  return text.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', step));
}

export async function readExperimentText(file: string): Promise<string> {
  // Text copied from a web page comes with no-break spaces, or in a Markdown fence.
  const text = (await decode(file))
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/^```\w* *$/gm, '');
  return withoutTabIndents(withoutJsonComments(text));
}
