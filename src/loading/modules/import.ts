import { hash } from 'node:crypto';
import { SourceMap, type SourceMapping } from 'node:module';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../core/errors.js';

const FRAME = /^\s+at (?:async |.*? \()?((?:bundle-|file:\/\/\/|\/|\w:\\).{0,1000}):(\d+):(\d+)\)?$/;

/** By the name that each has in stack traces. Node reads no source map of a module that is not a file. */
const bundles = new Map<string, { readonly code: string; map?: SourceMap }>();

/** Runs a bundle and returns its default export. Each `owner` gets a copy with variables of its own. */
export async function importBundle(code: string, owner: string = ''): Promise<unknown> {
  const name = `bundle-${hash('sha256', `${owner}\n${code}`).slice(0, 12)}.js`;
  bundles.set(name, { code });
  const named = Buffer.from(`${code}\n//# sourceURL=${name}`);
  const { default: exported } = await import(`data:text/javascript;base64,${named.toString('base64')}`);
  // CommonJS compiled from a module wraps its default export once more.
  return exported?.__esModule ? exported.default : exported;
}

function sourceMapOf(code: string): SourceMap {
  const encoded = code.slice(code.lastIndexOf('base64,') + 'base64,'.length);
  return new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()));
}

/** A frame as `path:line:column`, or nothing for code that the bundler added. */
function originOf(file: string, line: number, column: number): string[] {
  const bundle = bundles.get(file);
  if (bundle === undefined)
    return [`${file.startsWith('file:') ? fileURLToPath(file) : file}:${line}:${column}`];
  bundle.map ??= sourceMapOf(bundle.code);
  const entry = bundle.map.findEntry(line - 1, column - 1) as SourceMapping;
  if (entry.generatedLine !== line - 1) return [];
  const path = fileURLToPath(new URL(entry.originalSource, bundle.map.payload.sourceRoot));
  return [`${path}:${entry.originalLine + 1}:${entry.originalColumn + 1}`];
}

/** The frames of an error's stack that lie in users' files, as `path:line:column`. */
export function userFrames(error: unknown): string[] {
  const stack = error instanceof Error ? String(error.stack) : '';
  const own = fileURLToPath(new URL('../../..', import.meta.url));
  return stack
    .split('\n')
    .flatMap((text) => {
      const [, file, line, column] = FRAME.exec(text) ?? [];
      return file === undefined ? [] : originOf(file, Number(line), Number(column));
    })
    .filter((frame) => !frame.startsWith(own) && !frame.includes('node_modules'));
}

/** An error's message, and where in a user's file it was thrown. */
export function locatedMessage(error: unknown): string {
  const [frame] = userFrames(error);
  return frame === undefined ? messageOf(error) : `${messageOf(error)} (at ${frame})`;
}
