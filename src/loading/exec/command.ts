import type * as ShellQuote from 'shell-quote';
import { InputError, quote } from '../../core/errors.js';
import { requirePackage } from '../../core/packages.js';

/** An escaped character, a quoted stretch, or a character that needs attention outside of those. */
const PIECE = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|[$#'"\\]/gs;
const WINDOWS_PIECE = /'[^']*'|"[^"]*"|[$#'"\\]/g;

/** Escapes what shell-quote would expand or drop, which it has no option to leave alone. */
function protect(text: string, windows: boolean): string {
  return text.replace(windows ? WINDOWS_PIECE : PIECE, (piece) => {
    if (piece === '"' || piece === "'") {
      throw new InputError(`the command ${quote(text)} opens a ${piece} quote. Close it.`);
    }
    if (piece.length === 1) return `\\${piece}`;
    if (!piece.startsWith('"')) return piece;
    return piece.replace(windows ? /[$\\]/g : /\\.|\$/gs, (inner) =>
      inner.length === 1 ? `\\${inner}` : inner,
    );
  });
}

/** The words of an `exec:` command. Quotes group as in a shell, but nothing is expanded. */
export function splitCommand(text: string, platform: NodeJS.Platform = process.platform): string[] {
  const { parse } = requirePackage<typeof ShellQuote>('shell-quote');
  if (text.includes('\0'))
    throw new InputError(`the command ${quote(text)} holds a NUL character. Remove it.`);
  const words = parse(protect(text, platform === 'win32')).map((entry) => {
    if (typeof entry === 'string') return entry;
    if ('pattern' in entry) return entry.pattern;
    const operator = 'op' in entry ? entry.op : '#';
    throw new InputError(
      `the command ${quote(text)} uses ${quote(operator)}, but no shell runs it. Quote it, or write exec:sh -c 'COMMAND'.`,
    );
  });
  if (!words[0]) throw new InputError('exec: needs a command, as in "exec:python3 bot.py".');
  return words;
}
