// A bot for the tests: `node test-bot.mjs MODE [LOG]`. It plays the first legal move, unless the mode says
// otherwise. It writes its pid, then each line that it reads, to LOG. Faults come in games whose seed is odd.
import { spawn } from 'node:child_process';
import { appendFileSync, closeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [mode, logFile] = process.argv.slice(2);
const log = (line) => logFile && appendFileSync(logFile, `${line}\n`);
const write = (text) => process.stdout.write(text);
const send = (message) =>
  write(mode === 'untidy' ? `\ufeff${JSON.stringify(message)}\r\n\r\n \n` : `${JSON.stringify(message)}\n`);

const STUBBORN = `for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
  console.log('ready'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);`;

function loopWithGrandchild() {
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
  spawn(process.execPath, ['-e', STUBBORN]).stdout.once('data', () => {
    log('{"type":"looping"}');
    for (const stop = Date.now() + 60_000; Date.now() < stop; );
  });
}

const FAULTS = {
  exit: () => process.exit(3),
  signal: () => process.kill(process.pid, 'SIGKILL'),
  mute: () => closeSync(1),
  text: () => write(`thinking in process ${process.pid}\n`),
  untyped: () => write('null\n'),
  endless: () => write('x'.repeat(3 << 20)),
  illegal: (move) => send({ ...move, move: 'resign' }),
  number: (move) => send({ ...move, move: 0 }),
  twice: (move) => [move, move].forEach(send),
  loop: loopWithGrandchild,
};

log(JSON.stringify({ type: 'pid', pid: process.pid }));
let seed;
let lastMove;
for await (const line of createInterface({ input: process.stdin })) {
  log(line);
  const message = JSON.parse(line);
  if (message.type === 'hello') send({ type: 'hello', protocol: 1, forced: mode === 'forced', name: 'test' });
  if (message.type === 'start') seed = message.seed;
  if (message.type === 'turn') {
    lastMove = { type: 'move', id: message.id, move: message.legal[0] };
    if (mode === 'noisy') process.stderr.write(`${'.'.repeat(100_000)}\n`);
    if (seed % 2 === 1 && mode in FAULTS) FAULTS[mode](lastMove);
    else send(lastMove);
  }
  if (message.type === 'end') {
    if (mode === 'exit-at-end') process.exit(0);
    if (mode === 'text-at-end') write('good game\n');
    if (mode === 'move-at-end') send(lastMove);
  }
}
log('{"type":"farewell"}');
