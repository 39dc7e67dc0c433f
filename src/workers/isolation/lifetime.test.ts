import { execFileSync } from 'node:child_process';
import { describe, expect, test, vi } from 'vitest';
import { playOnThread as play, read, start, untilExists, write } from '../../test-harness.mjs';

/** A module that starts a helper, notes its own pid, and then runs `code` in its first move. */
function bot(name, code) {
  write(
    `${name}.js`,
    `import { spawn } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
spawn('sleep', ['60']);
setInterval(() => {}, 1000);
export default { create: () => ({ chooseMove(view) {
  writeFileSync(import.meta.filename + '.new', String(process.pid));
  renameSync(import.meta.filename + '.new', import.meta.filename + '.pid');
  ${code};
  return view.legalMoves[0];
} }) };`,
  );
  return `./${name}.js`;
}

const SPIN = 'for (const end = Date.now() + 60_000; Date.now() < end; );';
const pidOf = (name) => Number(read(`${name}.js.pid`));

/** The live members of the module's process group. */
const survivors = (name) =>
  execFileSync('ps', ['-A', '-o', 'pgid=', '-o', 'stat='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([group, status]) => Number(group) === pidOf(name) && !status.startsWith('Z')).length;

const expectNone = (name) =>
  vi.waitFor(() => expect(survivors(name)).toBe(0), { timeout: 20_000, interval: 100 });

describe.skipIf(process.platform === 'win32')("a module's process and its helper", () => {
  test.each(['SIGKILL', 'SIGINT', 'SIGTERM'])(
    'end at %s, while it spins',
    { tags: 'slow' },
    async (signal) => {
      const { child, done } = start(
        `deckhand tournament --game kuhn-poker --agents ${bot(signal, SPIN)} random --workers 1 --out ${signal}`,
      );
      try {
        await untilExists(`${signal}.js.pid`);
        // The module, its helper and the watcher.
        expect(survivors(signal)).toBe(3);
      } finally {
        child.kill(signal);
      }
      const { status, stderr } = await done;
      if (signal !== 'SIGKILL')
        expect([status, stderr]).toEqual([130, expect.not.stringContaining('forfeit')]);
      await expectNone(signal);
    },
  );

  test('have ended when a library call returns, and leave no zombie', async () => {
    await play({ agents: [bot('calm', ''), 'random'], games: 2 });
    expect(() => process.kill(pidOf('calm'), 0)).toThrow('ESRCH');
    await expectNone('calm');
  });

  test('end when a library call is aborted', { tags: 'slow' }, async () => {
    const stop = new AbortController();
    const call = play({ agents: [bot('aborted', SPIN), 'random'], signal: stop.signal });
    await untilExists('aborted.js.pid');
    stop.abort();
    await expect(call).rejects.toMatchObject({ name: 'AbortError' });
    await expectNone('aborted');
  });
});
