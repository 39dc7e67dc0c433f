// Checks that this build keeps all that the release offered, and writes the same bytes. Additions pass.
//   node scripts/compat/check.js                    compares with the lists in fixtures/release/
//   node scripts/compat/check.js --record FOLDER    writes those lists from the built release in FOLDER
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { listCommands, listRoutes } from './commands.js';
import { listExports } from './exports.js';
import { listOutputs } from './outputs.js';
import { WIDENED } from './widened.js';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const { record } = parseArgs({ options: { record: { type: 'string' } } }).values;
const root = resolve(record ?? checkout);
const fixtures = join(checkout, 'fixtures/release');
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'deckhand-compat-')));
process.on('exit', () => rmSync(scratch, { recursive: true }));

const LISTS = {
  exports: (released) => listExports(root, released),
  commands: () => listCommands(root),
  routes: () => listRoutes(root, scratch),
  outputs: () => listOutputs(root, scratch, join(fixtures, 'inputs')),
};

for (const [name, list] of Object.entries(LISTS)) {
  const file = join(fixtures, `${name}.txt`);
  if (record) {
    writeFileSync(file, `${[...new Set(await list())].sort().join('\n')}\n`);
    continue;
  }
  const released = readFileSync(file, 'utf8').trimEnd().split('\n');
  const present = new Set(await list(released));
  const lost = released.filter((line) => !present.has(WIDENED[line] ?? line));
  console.log(`${name}: ${released.length - lost.length} of the release's ${released.length} lines hold.`);
  for (const line of lost) console.log(`  lost or changed: ${line}`);
  if (lost.length > 0) process.exitCode = 1;
}
