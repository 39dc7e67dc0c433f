import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { at, read, write } from '../test-harness.mjs';
import { hashPath } from './hash.js';
import { openSheet } from './spreadsheet.js';
import { decodeText } from './text.js';

const TEXT = 'Zoë’s game\n';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 that is cut inside a character', Buffer.from(`${TEXT}ë`).subarray(0, -1)],
  ['UTF-16 without a mark', Buffer.from(TEXT, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT.replace('’', '\x92'), 'latin1')],
])('%s is decoded', (_, bytes) => expect(decodeText(bytes)).toBe(TEXT));

test('a sheet of several mebibytes keeps every character across its pieces', async () => {
  write('long.csv', `name;n\n${'ëëëëëëëëëëëëëëëëëëëëëëëëëëëëëë;1\n'.repeat(40_000)}`);
  const names = new Map();
  const sheet = openSheet(at('long.csv'), (cells) => cells.includes('n'), 'n');
  expect(
    await sheet.read(
      ([name]) => names.set(name, (names.get(name) ?? 0) + 1),
      () => true,
    ),
  ).toBeUndefined();
  expect([...names.values()]).toEqual([1, 40_000]);
});

test("a folder's hash ignores stray files, and no others", async () => {
  write('model/model.json', '{}');
  const clean = await hashPath(at('model'));
  for (const name of ['.DS_Store', '._model.json', 'Thumbs.db', 'model.json~', '__pycache__/a.pyc'])
    write(`model/${name}`, 'x');
  expect(await hashPath(at('model'))).toBe(clean);
  write('model/.weights', 'x');
  expect(await hashPath(at('model'))).not.toBe(clean);
});

test('a file that there is no room to replace stays as it was', () => {
  write('full/kept.txt', 'old');
  const code = `(await import('./dist/src/io/write.js')).writeWhole(process.argv[1], 'x'.repeat(1e5))`;
  const line = ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', code];
  expect(String(spawnSync('sh', [...line, at('full/kept.txt')]).stderr)).toContain('EFBIG');
  expect([readdirSync(at('full')), read('full/kept.txt')]).toEqual([['kept.txt'], 'old']);
});
