import { createRequire, isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { IMPORT } from './compile.js';
import { isInPackage, ownEntry, resolveImport } from './resolve.js';

/** What the bundle holds for a file, by the name that the file uses or else by path. */
export type Loaders = ReadonlyMap<string, () => unknown>;

const RELATIVE = /^\.{0,2}\//;

/** What Node gives a file by its place on the disk: `import.meta`, `import()` and `require`. */
export class FileScope {
  readonly meta: object;

  constructor(
    private readonly path: string,
    private readonly imports: Loaders,
    /** Compiles and runs a local file that the bundle does not hold. */
    private readonly importLocal: (path: string) => Promise<unknown>,
  ) {
    const url = pathToFileURL(path).href;
    const locate = (specifier: string): string => {
      if (RELATIVE.test(specifier) || URL.canParse(specifier)) return new URL(specifier, url).href;
      return isBuiltin(specifier) ? `node:${specifier}` : pathToFileURL(resolveImport(specifier, path)).href;
    };
    this.meta = { url, filename: path, dirname: dirname(path), main: false, resolve: locate };
  }

  async import(given: string | URL, options?: ImportCallOptions): Promise<unknown> {
    const text = String(given);
    if (isBuiltin(text) || text.startsWith('data:')) return import(text, options);
    const specifier = text.startsWith('file:') ? fileURLToPath(text) : text;
    const bundled = this.#find(this.imports, specifier);
    if (bundled) return bundled();
    const path = resolveImport(specifier, this.path);
    if (isInPackage(path) || ownEntry(specifier)) return import(pathToFileURL(path).href, options);
    return (this.imports.get(path) ?? this.importLocal)(path);
  }

  runCommonJs(text: string, module: { exports: unknown }, requires: Loaders): void {
    const { path } = this;
    const native = createRequire(path);
    const load = (specifier: string): unknown => {
      const bundled = this.#find(requires, specifier);
      return bundled ? bundled() : native(ownEntry(specifier) ?? specifier);
    };
    const require = Object.assign(load, native);
    const { exports } = Object.assign(module, { id: path, filename: path, path: dirname(path), require });
    const globals = { exports, require, module, __filename: path, __dirname: dirname(path) };
    const all = { ...globals, [IMPORT]: this.import.bind(this) };
    compileFunction(text, Object.keys(all), { filename: path }).apply(exports, Object.values(all));
  }

  #find(loaders: Loaders, specifier: string): (() => unknown) | undefined {
    const path = RELATIVE.test(specifier) ? resolve(dirname(this.path), specifier) : specifier;
    return loaders.get(specifier) ?? loaders.get(path);
  }
}
