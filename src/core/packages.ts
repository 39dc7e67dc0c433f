import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';

/**
 * Loads a CommonJS package. `import` would first scan all of its source for the names that it exports, on
 * every thread, which takes longer than running it.
 */
export const requirePackage: <Exports>(name: string) => Exports = createRequire(import.meta.url);

/** The path of a file that Deckhand's own package holds. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('deckhand/package.json')), ...parts);
}

/** The same for a message: from the working folder if the file lies within that. */
export function shownPath(file: string): string {
  const near = relative('', packagePath(file));
  return near.startsWith('..') ? packagePath(file) : near;
}
