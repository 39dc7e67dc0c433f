import { execFileSync, spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { bundleModule } from '../../../dist/src/loading/modules/bundle.js';
import { importBundle, locatedMessage } from '../../../dist/src/loading/modules/import.js';
import { at, write } from '../../test-harness.mjs';

let folders = 0;

/** Writes files into a new folder, and loads the first. */
async function load(files) {
  const folder = `case ${++folders}`;
  for (const [name, text] of Object.entries(files)) write(join(folder, name), text);
  const { code, files: hashes } = await bundleModule(Object.keys(files)[0], at(folder));
  return { value: await importBundle(code), hashed: Object.keys(hashes), folder: at(folder) };
}

const PACKAGE = {
  'lib/node_modules/dual/package.json': '{"exports":{"import":"./new.mjs","require":"./old.cjs"}}',
  'lib/node_modules/dual/new.mjs': 'export default "new";',
  'lib/node_modules/dual/old.cjs': 'module.exports = "old";',
};

test('each file is compiled under its own tsconfig.json', async () => {
  const budget = 'export class Budget { size = this.depth * 2; constructor(private depth: number) {} }';
  const { value } = await load({
    'bot.ts': `import { Budget } from './old/budget.js';
      import { Budget as Modern } from './budget.js';
      const named = (_: object, key: string) => void keys.push(key);
      const keys: string[] = [];
      class Decorated { @named method() {} }
      export default [new Budget(3).size, new Modern(3).size, keys];`,
    'tsconfig.json': '{ "compilerOptions": { "target": "ES2022", "experimentalDecorators": true } }',
    'budget.ts': budget,
    'old/budget.ts': budget,
    'old/tsconfig.json': '{ "extends": "./base.json" }',
    'old/base.json': '{ "compilerOptions": { "target": "ES2020" } } // A comment',
  });
  expect(value).toEqual([6, Number.NaN, ['method']]);
});

test('a local alias may begin with deckhand', async () => {
  const { value, hashed } = await load({
    'bot.ts': `import { one } from 'deckhand-utils';
      import { two } from 'deckhand/mine';
      import { GAME_OVER } from 'deckhand/agent';
      export default [one, two, GAME_OVER];`,
    'tsconfig.json': '{"compilerOptions":{"paths":{"deckhand-utils":["./one.ts"],"deckhand/*":["./*.ts"]}}}',
    'one.ts': 'export const one: number = 1;',
    'mine.ts': 'export const two: number = 2;',
  });
  expect([value, hashed]).toEqual([
    [1, 2, -1],
    ['bot.ts', 'mine.ts', 'one.ts'],
  ]);
});

test("import.meta is each file's own", async () => {
  const { value, folder } = await load({
    'bot.mjs': "export { default } from './lib/meta.ts';",
    'lib/meta.ts': `const { url, dirname, filename, resolve } = import.meta;
      export default [url, dirname, filename, resolve('../w.bin'), resolve('dual'), resolve('fs'), 'import.meta'];`,
    ...PACKAGE,
  });
  const url = (name) => pathToFileURL(join(folder, name)).href;
  expect(value).toEqual([
    url('lib/meta.ts'),
    join(folder, 'lib'),
    join(folder, 'lib/meta.ts'),
    url('w.bin'),
    url('lib/node_modules/dual/new.mjs'),
    'node:fs',
    'import.meta',
  ]);
});

test('a computed import starts from its own file, and shares what the bundle has', async () => {
  const { value, hashed } = await load({
    'bot.mjs': "export { default } from './lib/load.mjs';",
    'lib/load.mjs': `import book from './books/a.js';
      const get = async (name) => (await import(name)).default;
      const name = 'a';
      export default [
        (await import(\`./books/\${name}.js\`)).default === book,
        await get('./late.js'),
        (await get(new URL('late.ts', import.meta.url))) === (await get('./late.ts')),
        await get('dual'),
        (await get('node:path')).sep,
        await get('./absent.js').catch((error) => error.code),
      ];`,
    'lib/books/a.js': 'export default {};',
    'lib/books/b.js': 'throw new Error("never asked for");',
    'lib/late.ts': "import { GAME_OVER } from 'deckhand/agent'; export default [GAME_OVER as number];",
    ...PACKAGE,
  });
  expect(value).toEqual([true, [-1], true, 'new', '/', 'ERR_MODULE_NOT_FOUND']);
  expect(hashed).toEqual(['bot.mjs', 'lib/books/a.js', 'lib/books/b.js', 'lib/load.mjs']);
});

test('a file that a pattern matches need not compile', async () => {
  const { value } = await load({
    'bot.mjs': "const name = 'good'; export default (await import('./' + name + '.js')).default;",
    'good.js': 'export default 7;',
    'draft.js': 'const = ;',
  });
  expect(value).toBe(7);
});

test('CommonJS is sloppy unless it says otherwise, and requires from its own place', async () => {
  const { value, hashed, folder } = await load({
    'bot.cjs': "module.exports = require('./lib/old');",
    'lib/old.js': `#!/usr/bin/env node
      with ({ eight: 010 }) sloppyTotal = eight;
      var optional, dual = 'dual', book = 'a';
      try { optional = require('absent'); } catch { optional = 'none'; }
      exports.all = Promise.all([
        sloppyTotal, this === exports, require('./strict.js'), optional, require(dual),
        require('./books/' + book + '.json'), require.resolve('./strict.js'), require.main === module,
        import('./new.ts').then((each) => each.default), import(dual).then((each) => each.default),
      ]);
      delete sloppyTotal;
      return;`,
    'lib/strict.js': "'use strict'; module.exports = (function () { return this; })() === undefined;",
    'lib/books/a.json': '5',
    'lib/new.ts': 'export default 6 as number;',
    ...PACKAGE,
  });
  const strict = join(folder, 'lib/strict.js');
  expect(await value.all).toEqual([8, true, true, 'none', 'old', 5, strict, false, 6, 'new']);
  expect(hashed).toEqual(['bot.cjs', 'lib/books/a.json', 'lib/new.ts', 'lib/old.js', 'lib/strict.js']);
});

const skipAddon = spawnSync('cc', ['--version']).status !== 0 || process.platform !== 'linux';
if (skipAddon) process.stderr.write('SKIPPED: the native add-on, which needs Linux and cc.\n');

test.skipIf(skipAddon)('a native add-on loads, and is hashed', async () => {
  write(
    'native/seven.c',
    `int napi_create_int32(void *env, int value, void **result);
    void *napi_register_module_v1(void *env, void *exports) { napi_create_int32(env, 7, &exports); return exports; }`,
  );
  execFileSync('cc', ['-shared', '-fPIC', '-o', 'seven.node', 'seven.c'], { cwd: at('native') });
  const { value, hashed } = await load({ 'bot.cjs': "module.exports = require('../native/seven');" });
  expect([value, hashed]).toEqual([7, ['../native/seven.node', 'bot.cjs']]);
});

test.each([
  [
    'bot.mjs',
    "import { no } from 'node:fs'; no();",
    "The requested module 'node:fs' does not provide an export named 'no'",
  ],
  [
    'bot.mjs',
    "await import('deckhand/agnt');",
    'cannot load bot.mjs: bot.mjs:1: Could not resolve "deckhand/agnt"',
  ],
  [
    'bot.mjs',
    "const name = './no.js'; await import(name);",
    /^cannot find the module ".\/no.js" from bot.mjs( \(at .*\))?$/,
  ],
  ['bot.mjs', "import 'node:nothing';", /^.{0,80}node:nothing.{0,80}$/],
  ['bot.cjs', "\nrequire('absent');", /^Cannot find module 'absent' \(at bot.cjs:2:1\)$/],
  ['bot.js', "throw 'x'.repeat(1e6);", /^x{1000}\.\.\.$/],
])('%s with %s fails in one short line', async (name, text, message) => {
  const shown = await load({ [name]: text }).catch(locatedMessage);
  expect(shown.replaceAll(`${dirname(at(`case ${folders}`, name))}/`, '')).toMatch(message);
});
