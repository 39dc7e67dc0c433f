import { writeSync } from 'node:fs';
import { codeOf, oneLine } from '../../core/errors.js';
import { Fault } from '../../core/fault.js';
import { locatedMessage } from '../../loading/modules/import.js';

/** Writes at once: a thread that is stuck in a loop would never flush a stream. */
function writeToStandardError(text: string | Uint8Array): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(2, bytes, written);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return;
    }
  }
}

/** Keeps what an agent does by accident from spoiling the results or another agent's game. */
export function confineUserCode(): void {
  const write = (text: string | Uint8Array, ...rest: unknown[]): boolean => {
    writeToStandardError(text);
    const done = rest.at(-1);
    if (typeof done === 'function') done();
    return true;
  };
  process.stdout.write = process.stderr.write = write;

  process.exit = (code?: number | string | null): never => {
    throw new Fault('exit', `called process.exit(${code ?? ''})`);
  };

  // A timer may fire during anyone's move, so its error cannot be laid at any seat's door.
  const reported = new Set<string>();
  process.on('uncaughtException', (error) => {
    const message = oneLine(locatedMessage(error));
    if (reported.size >= 10 || reported.has(message)) return;
    reported.add(message);
    writeToStandardError(`warning: an agent threw outside its calls, which forfeits nothing: ${message}\n`);
  });
}
