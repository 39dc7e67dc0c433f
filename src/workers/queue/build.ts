/** What two copies of Deckhand must share to play the same games. A version's number is not enough between releases. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { hashPath } from '../../io/hash.js';
import { VERSION } from '../../version.js';
import type { Build } from './protocol.js';

const DIST = new URL('../../../', import.meta.url);

export async function thisBuild(): Promise<Build> {
  const names = readdirSync(DIST, { recursive: true, encoding: 'utf8' }).map((name) =>
    name.replaceAll('\\', '/'),
  );
  const code = createHash('sha256');
  for (const name of names.filter((each) => each.endsWith('.js')).sort())
    code.update(`${name}\0`).update(readFileSync(new URL(name, DIST)));
  return {
    version: VERSION,
    code: code.digest('hex'),
    models: await hashPath(fileURLToPath(new URL('../agents/models', DIST))),
  };
}

export function buildMismatch(wanted: Build, own: Build): string | undefined {
  if (wanted.version !== own.version)
    return `the run is of Deckhand ${wanted.version}, and this worker of ${own.version}`;
  if (wanted.code !== own.code)
    return `the run and this worker are of different builds of Deckhand ${own.version}`;
  return wanted.models === own.models ? undefined : "the shipped models differ from this worker's";
}
