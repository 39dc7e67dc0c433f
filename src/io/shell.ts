/** Words of the commands that Deckhand prints for pasting into a POSIX shell. */

/** What a message cannot show as it is, since it must stay one line. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029]/u;

export function shellWord(text: string): string {
  if (/^[\w./-]+$/.test(text)) return text;
  if (!UNPRINTABLE.test(text)) return `'${text.replaceAll("'", "'\\''")}'`;
  const bytes = (letter: string): string => Buffer.from(letter).toString('hex').replace(/../g, '\\x$&');
  return `$'${text.replace(/['\\\p{Cc}\u2028\u2029]/gu, bytes)}'`;
}

/** A path that begins with a hyphen would pass for a flag. */
export function shellPath(path: string): string {
  return shellWord(path.startsWith('-') ? `./${path}` : path);
}
