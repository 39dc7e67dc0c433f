/** Finding the files that a module or a program needs, beyond those that Deckhand loads for it. */

import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isFile } from '../io/hash.js';
import { decodeText } from '../io/text.js';
import { type Bundle, bundleModule } from '../loading/modules/bundle.js';
import { isInPackage, SOURCE } from '../loading/modules/resolve.js';

const MAX_SCANNED_BYTES = 2 ** 20;
const SCANNED = /\.([cm]?[jt]sx?|py|rb|lua|sh|json)$/;
const QUOTED_FILE = /(?<=["'`])[\w./ +-]{1,200}\.\w{1,12}(?=["'`])/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+\.?(\w+)|import[ \t]+([\w., \t]+))/gm;
/** Hidden files may hold secrets, and a log decides no play. */
const UNWANTED = /^\.|\.log$/;

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** A folder and all above it, the nearest first. */
export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

export function bundledFiles({ folder, files }: Bundle): string[] {
  return Object.keys(files).map((name) => resolve(folder, name));
}

function pythonImports(file: string, text: string): string[] {
  const names = [...text.matchAll(PYTHON_IMPORT)].flatMap(
    ([, from, list]) => from ?? list.split(',').flatMap((part) => /\w+/.exec(part) ?? []),
  );
  return names
    .map((name) => join(dirname(file), name))
    .flatMap((path) => (isFile(join(path, '__init__.py')) ? [path] : [`${path}.py`].filter(isFile)));
}

async function namedIn(file: string, starts: readonly string[]): Promise<string[]> {
  if (!SCANNED.test(file) || !isFile(file) || statSync(file).size > MAX_SCANNED_BYTES) return [];
  const text = decodeText(readFileSync(file));
  // Of JSON files, only a model's names other files that play depends on.
  if (file.endsWith('.json') && !text.includes('"weightsManifest"')) return [];
  const quoted = (text.match(QUOTED_FILE) ?? [])
    .filter((name) => !isAbsolute(name) && !UNWANTED.test(basename(name)))
    .flatMap((name) => [dirname(file), ...starts].map((start) => resolve(start, name)))
    .filter((path) => isFile(path) && !isInPackage(path));
  return [...quoted, ...(file.endsWith('.py') ? pythonImports(file, text) : [])];
}

/**
 * The paths, with the local modules that Python files import and the files that any source names in quotes. Those
 * start beside the source, or at one of `starts`.
 */
export async function withNamedFiles(paths: readonly string[], starts: readonly string[]): Promise<string[]> {
  const found = new Set(paths);
  for (const path of found) for (const named of await namedIn(path, starts)) found.add(named);
  return [...found];
}

/** What a script imports, if it is JavaScript or TypeScript that compiles. Its own interpreter may take more. */
export async function scriptImports(path: string): Promise<string[]> {
  return SOURCE.test(path) ? bundleModule(path, '.').then(bundledFiles, () => []) : [];
}

/** The files that say how JavaScript and TypeScript sources compile. */
export function projectFiles(paths: readonly string[]): string[] {
  const folders = new Set(paths.filter((path) => SOURCE.test(path)).map((path) => dirname(path)));
  const nearest = (folder: string, name: string): string[] =>
    ancestorsOf(folder)
      .map((each) => join(each, name))
      .filter((path) => existsSync(path))
      .slice(0, 1);
  return [...folders].flatMap((folder) => [
    ...nearest(folder, 'package.json'),
    ...nearest(folder, 'tsconfig.json'),
  ]);
}
