/** Running a tournament at the command line: the folder's name, progress, Ctrl-C and the summary. */
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, parse, relative } from 'node:path';
import { FILES } from '../arena/run/files.js';
import { type Manifest, readManifest } from '../arena/run/manifest.js';
import { earlierBaseDir } from '../arena/run/timing.js';
import { BrokenAgentError } from '../arena/runner.js';
import type { ForfeitSummary } from '../arena/scoreboard.js';
import { NUMBERS } from '../arena/settings.js';
import { type TournamentOptions, tournament } from '../arena/tournament.js';
import { gameNames } from '../catalog.js';
import { codeOf, InputError, messageOf } from '../core/errors.js';
import { note, print, printJson } from './output.js';
import { ProgressDisplay } from './progress.js';
import { tournamentSummary } from './standings.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const DISK_ERRORS = ['ENOSPC', 'EDQUOT', 'EFBIG'];
const STUCK_MILLISECONDS = 3000;

function newFolder(game: string): string {
  const now = new Date();
  const stamp = new Date(now.getTime() - 60_000 * now.getTimezoneOffset())
    .toISOString()
    .replace(/[-:]|\..*/g, '');
  return join('results', `${parse(game).name}-${stamp.replace('T', '-')}-${randomBytes(2).toString('hex')}`);
}

/** A path as one word of a shell command. */
function shellWord(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** The command that shows a forfeit again. */
function replayCommand(out: string, { agent, index }: ForfeitSummary): string {
  // The run's paths may start elsewhere, as those of an experiment file do.
  const start = relative('.', earlierBaseDir(out) ?? '.');
  const records = start === '' ? join(out, FILES.forfeits) : relative(start, join(out, FILES.forfeits));
  const { game, agents, moveTimeout } = readManifest(out) as Manifest;
  const spec = agents.find(({ name }) => name === agent)?.spec ?? agent;
  const command = [
    `deckhand replay ${shellWord(records)} --index ${index}`,
    `--agent${spec.startsWith('-') ? '=' : ' '}${shellWord(spec)}`,
    ...(gameNames.includes(game.spec) ? [] : [`--game ${shellWord(game.spec)}`]),
    ...(moveTimeout === NUMBERS.moveTimeout.default ? [] : [`--move-timeout ${moveTimeout}`]),
  ].join(' ');
  return start === '' ? command : `(cd ${shellWord(start)} && ${command})`;
}

/** A thread that is blocked in a system call cannot be stopped, and would keep the process alive. */
function dieIfStuck(message: string): void {
  setTimeout(() => {
    note(`deckhand: ${message}`);
    process.removeAllListeners('SIGINT');
    process.kill(process.pid, 'SIGINT');
  }, STUCK_MILLISECONDS).unref();
}

export async function playTournament(options: TournamentOptions, json: boolean): Promise<void> {
  const out = options.out ?? (options.resume ? undefined : newFolder(options.game ?? ''));
  const advice = (): string =>
    out !== undefined && existsSync(join(out, FILES.run))
      ? ` Go on with: deckhand tournament --resume --out ${shellWord(out)}`
      : '';
  const stop = new AbortController();
  const interrupt = (): void => {
    const message = `interrupted.${advice()}`;
    stop.abort(new DOMException(message, 'AbortError'));
    dieIfStuck(message);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  const display = new ProgressDisplay();
  const warned = new Set<string>();
  try {
    const result = await tournament({
      ...options,
      out,
      signal: stop.signal,
      onProgress: (progress) => display.show(progress),
      onForfeit({ index, agent, cause, trace }) {
        if (warned.has(agent)) return;
        warned.add(agent);
        display.clear();
        note(
          `warning: ${agent} forfeits game ${index} by ${cause}${trace.length > 0 ? ` (at ${trace[0]})` : ''}`,
        );
      },
    }).finally(() => display.clear());
    if (json) printJson({ ...result, out });
    else
      print(
        `${tournamentSummary(result, (forfeit) => replayCommand(out as string, forfeit))}\n\nFiles: ${out}\n`,
      );
    for (const warning of result.warnings) note(`warning: ${warning}`);
  } catch (error) {
    if (error instanceof BrokenAgentError)
      throw new InputError(
        `${error.message} To see it again: ${replayCommand(out as string, error.summary)}`,
      );
    if (!DISK_ERRORS.includes(codeOf(error) ?? '')) throw error;
    throw new Error(`no room to write ${out} (${messageOf(error)}). Free some space.${advice()}`);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  }
}
