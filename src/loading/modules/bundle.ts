/**
 * Users' modules are compiled once, together with the local files that they import. Every worker then
 * runs that snapshot, so editing a file cannot change a run that is under way.
 */

import { hash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Esbuild from 'esbuild';
import type { BuildFailure, OnLoadResult, OnResolveArgs, OnResolveResult, PluginBuild } from 'esbuild';
import { InputError, messageOf } from '../../core/errors.js';
import { requirePackage } from '../../core/packages.js';
import { decodeText } from '../../io/text.js';

const MAX_SOURCE_BYTES = 64 * 2 ** 20;

/** SHA-256 by file name. */
export type FileHashes = Readonly<Record<string, string>>;

export interface Bundle {
  readonly code: string;
  /** The module's own. */
  readonly folder: string;
  /** Named from the module's own folder, so that the names stay when the folder moves. */
  readonly files: FileHashes;
}

/** Packages stay outside the bundle. `deckhand` is always the running copy, installed near the module or not. */
async function resolvePackage(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
  const { path, kind, resolveDir, importer, pluginData } = args;
  if (pluginData || kind === 'entry-point' || isBuiltin(path)) return undefined;
  const found = /^deckhand(\/|$)/.test(path)
    ? createRequire(import.meta.url).resolve(path)
    : (await build.resolve(path, { kind, resolveDir, importer, pluginData: true })).path;
  const isPackage = path.startsWith('deckhand') || found.includes(`${sep}node_modules${sep}`);
  if (!found || !isPackage) return undefined;
  return { external: true, path: kind === 'require-call' ? found : pathToFileURL(found).href };
}

async function compileFile(build: PluginBuild, path: string, bytes: Buffer): Promise<OnLoadResult> {
  const text = decodeText(bytes);
  if (path.endsWith('.json')) return { contents: text, loader: 'json' };
  const file = JSON.stringify(path);
  const folder = JSON.stringify(dirname(path));
  const { code } = await build.esbuild.transform(text, {
    loader: /ts$/.test(path) ? 'ts' : 'js',
    sourcefile: path,
    sourcemap: 'inline',
    // In a bundle, each file must still know where it came from.
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(path).href),
      'import.meta.filename': file,
      'import.meta.dirname': folder,
      __filename: file,
      __dirname: folder,
    },
  });
  return { contents: code, loader: 'js' };
}

function compileError(typed: string, error: unknown): InputError {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  const { text, location } = (first?.detail as Partial<BuildFailure> | undefined)?.errors?.[0] ?? first ?? {};
  const place = location ? `${location.file}:${location.line}: ` : '';
  return new InputError(`cannot load ${typed}: ${place}${text ?? messageOf(error)}`);
}

export async function bundleModule(typed: string, baseDir: string): Promise<Bundle> {
  if (!statSync(resolve(baseDir, typed), { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`cannot load ${typed}: there is no file ${resolve(baseDir, typed)}.`);
  }
  const entry = realpathSync(resolve(baseDir, typed));
  const hashes = new Map<string, string>();
  const setup = (build: PluginBuild): void => {
    build.onResolve({ filter: /^[^.]/ }, (args) => resolvePackage(build, args));
    build.onLoad({ filter: /./ }, ({ path }) => {
      if (statSync(path).size > MAX_SOURCE_BYTES) throw new Error(`${path} is over the limit of 64 MiB.`);
      const bytes = readFileSync(path);
      hashes.set(relative(dirname(entry), path).replaceAll(sep, '/'), hash('sha256', bytes));
      return /\.([cm]?[jt]s|json)$/.test(path) ? compileFile(build, path, bytes) : undefined;
    });
  };
  const { build } = requirePackage<typeof Esbuild>('esbuild');
  const { outputFiles } = await build({
    entryPoints: [entry],
    absWorkingDir: dirname(entry),
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    target: `node${process.versions.node}`,
    conditions: [],
    sourcemap: 'inline',
    sourceRoot: `${pathToFileURL(dirname(entry)).href}/`,
    sourcesContent: false,
    logLevel: 'silent',
    banner: {
      js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(entry)});`,
    },
    plugins: [{ name: 'deckhand', setup }],
  }).catch((error: unknown) => {
    throw compileError(typed, error);
  });
  const files = Object.fromEntries([...hashes].sort(([one], [other]) => (one < other ? -1 : 1)));
  return { code: outputFiles[0].text, folder: dirname(entry), files };
}
