// A real Redis on loopback, and workers on it, for the queue's tests.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { afterAll } from 'vitest';
import { at, start } from '../../test-harness.mjs';

export const PASSWORD = 's3cret/word';
const PROGRAM = ['redis-server', 'valkey-server'].find((name) => !spawnSync(name, ['--version']).error);

/** Whether the queue's tests are to be skipped, which is then said aloud. */
export function skipsRedis() {
  const skip = PROGRAM === undefined && process.env.DECKHAND_REQUIRE_OPTIONAL !== '1';
  if (skip) process.stderr.write('SKIPPED: the queue, because redis-server is not installed.\n');
  return skip;
}

const children = [];
afterAll(() => {
  for (const child of children) child.kill('SIGKILL');
});

export async function until(what, holds) {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries === 3000) throw new Error(`it never happened that ${what}`);
    await sleep(20);
  }
}

/** As `start`, with what it has said so far. */
export function launch(line) {
  const { child, done } = start(line);
  const process = {
    child,
    done,
    said: '',
    says: (text) => until(`"${text}" followed ${process.said}`, () => process.said.includes(text)),
  };
  child.stderr.on('data', (text) => {
    process.said += text;
  });
  children.push(child);
  return process;
}

export async function startRedis({ persistent = false } = {}) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const folder = at(`redis-${port}`);
  mkdirSync(folder);
  const settings = {
    bind: '127.0.0.1',
    port,
    dir: folder,
    requirepass: PASSWORD,
    save: '',
    appendonly: persistent ? 'yes' : 'no',
  };
  let server;
  const redis = {
    url: `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
    async start() {
      server = spawn(
        PROGRAM ?? 'redis-server',
        Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
      );
      children.push(server);
      let log = '';
      server.stdout.on('data', (text) => {
        log += text;
      });
      await until('Redis started', () => log.includes('Ready to accept'));
    },
    async kill() {
      server.kill('SIGKILL');
      await once(server, 'close');
    },
    async ask(question) {
      const client = new Redis(redis.url);
      return question(client).finally(() => client.disconnect());
    },
    worker: (flags = '', folder = '.') =>
      launch(`cd ${folder} && deckhand worker --redis ${redis.url} --workers 1 ${flags}`),
  };
  await redis.start();
  return redis;
}
