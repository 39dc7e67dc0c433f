import { quote } from '../../core/errors.js';
import { Fault } from '../../core/fault.js';
import { locatedMessage } from '../../loading/modules/import.js';

/**
 * Keeps what users' code does by accident from spoiling the results. `log` must write at once: code that is stuck
 * in a loop would never flush a stream. `owner` names the agent, where only one runs.
 */
export function confineUserCode(log: (text: string | Uint8Array) => void, owner?: () => string): void {
  const write = (text: string | Uint8Array, ...rest: unknown[]): boolean => {
    log(text);
    const done = rest.at(-1);
    if (typeof done === 'function') done();
    return true;
  };
  process.stdout.write = process.stderr.write = write;

  process.exit = (code?: number | string | null): never => {
    throw new Fault('exit', `called process.exit(${code ?? ''})`);
  };

  // A timer may fire during any game, so a forfeit for its error would not repeat.
  const reported = new Set<string>();
  process.on('uncaughtException', (error) => {
    const message = locatedMessage(error);
    if (reported.size >= 10 || reported.has(message)) return;
    reported.add(message);
    const who = owner ? `agent ${quote(owner())}` : 'an agent';
    log(`warning: ${who} threw outside its calls, which forfeits nothing: ${message}\n`);
  });
}
