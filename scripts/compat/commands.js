// A built package's commands with their flags, and its server's routes.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const GET = ['', 'app.js', 'app.css', 'api/setup', 'api/files', 'api/records', 'api/review', 'api/games/ID'];
const POST = [
  'api/advice',
  'api/games',
  ...['move', 'advance', 'undo', 'hint'].map((verb) => `api/games/ID/${verb}`),
];

export function deckhand(root, cwd, words) {
  const options = { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 26 };
  return execFileSync(process.execPath, [join(root, 'bin/deckhand.js'), ...words], options);
}

export function listCommands(root) {
  const help = (...words) => deckhand(root, root, [...words, '--help']);
  const commands = help()
    .split('Options:')[0]
    .matchAll(/^ {2}deckhand (\w+)((?: [<[]\S+)*)/gm);
  return [...commands].flatMap(([, name, positionals]) => {
    const options = help(name).split('Options:')[1].split('Examples:')[0];
    const flags = options.split(/\n(?= {2,6}-)/).flatMap((entry) => {
      const traits = entry.match(/\[(string|boolean|array|required)\]/g)?.join('');
      const names =
        entry
          .trim()
          .split(/ {2}/)[0]
          .match(/--?[\w-]+/g) ?? [];
      return names.map((flag) => `deckhand ${name} ${flag} ${traits}`);
    });
    return [`deckhand ${name}${positionals}`, ...flags];
  });
}

/** A route that exists answers otherwise than one that does not, even to a request that lacks its arguments. */
export async function listRoutes(root, cwd) {
  const words = [join(root, 'bin/deckhand.js'), 'serve', '--port', '0', '--workers', '1'];
  const server = spawn(process.execPath, words, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }));
    const ask = async (method, path) => {
      const body = method === 'POST' ? '{}' : undefined;
      const response = await fetch(url + path, {
        method,
        body,
        headers: { 'content-type': 'application/json' },
      });
      return { status: response.status, text: await response.text() };
    };
    const lines = [];
    for (const [method, paths] of Object.entries({ GET, POST })) {
      const missing = await ask(method, 'api/missing');
      for (const path of paths) {
        const { status, text } = await ask(method, path);
        if (text !== missing.text) lines.push(`${method} /${path} answers ${status}`);
      }
    }
    return lines;
  } finally {
    server.kill();
  }
}
