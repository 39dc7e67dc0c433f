import { resolve } from 'node:path';
import { unlessAborted } from '../core/abort.js';
import type { Executor } from '../match/plan.js';
import { checkFolder, type Mode } from '../runs/directory.js';
import { type Manifest, readManifest, settingsOf } from '../runs/manifest.js';
import { inherit, modeOf } from '../runs/resume.js';
import { checkKeys, checkSettings, readNumber, type TournamentSettings } from '../runs/settings.js';
import { type ExecutorOptions, openExecutor } from '../workers/executor.js';
import { describeRun, type Prepared, prepare } from './prepare.js';
import { type Listeners, runToEnd, type TournamentResult } from './runner.js';
import { earlierBaseDir } from './timing.js';

export interface TournamentOptions extends TournamentSettings, Listeners, ExecutorOptions {
  /** The folder for the run's files. Without it, nothing is written. */
  out?: string;
  /** Go on with the run in `out`, or extend it to more `games`. */
  resume?: boolean;
  /** Replace the results in `out`. */
  overwrite?: boolean;
  /** Threads. Default: all cores. */
  workers?: number;
  /** Where relative paths of games and agents start. Default: the working directory. */
  baseDir?: string;
}

const KEYS: readonly (keyof TournamentOptions)[] = [
  ...(['game', 'agents', 'rules', 'games', 'seed', 'records', 'gauntlet', 'sprt', 'moveTimeout'] as const),
  ...(['out', 'resume', 'overwrite', 'workers', 'baseDir', 'signal', 'onProgress', 'onForfeit'] as const),
  ...(['redis', 'onNotice'] as const),
];

function withEarlierSettings(options: TournamentOptions, out: string): TournamentOptions {
  const manifest = readManifest(out);
  const baseDir = options.agents === undefined ? earlierBaseDir(out) : undefined;
  return inherit(options, out, manifest && { ...settingsOf(manifest), baseDir });
}

/**
 * Plays a seeded round robin. Bad input rejects with an `InputError` before anything is written; an
 * aborted run rejects with the signal's reason, and can be resumed.
 */
export async function tournament(given: TournamentOptions): Promise<TournamentResult> {
  checkKeys(given, KEYS);
  const { out } = given;
  const mode = modeOf(given);
  const options = out !== undefined && mode === 'resume' ? withEarlierSettings(given, out) : given;
  return playPrepared(await prepare(checkSettings(options), resolve(options.baseDir ?? '.')), options, mode);
}

/**
 * Of `options`, only those that decide no result count. `inspect` may refuse the agents once they are loaded.
 * A `lent` executor plays in place of new threads, and is left open.
 */
export async function playPrepared(
  prepared: Prepared,
  options: TournamentOptions,
  mode: Mode,
  inspect?: (manifest: Manifest) => void,
  lent?: Executor,
): Promise<TournamentResult> {
  const { out, signal } = options;
  const baseDir = resolve(options.baseDir ?? '.');
  const wanted = readNumber('workers', options.workers);
  if (out !== undefined) checkFolder(out, mode);
  signal?.throwIfAborted();
  const workers = Math.min(wanted, prepared.total);
  const executor = lent ?? (await openExecutor(options, workers));
  try {
    const manifest = await unlessAborted(describeRun(prepared, executor), signal);
    inspect?.(manifest);
    const agents = prepared.plan.agents.map((agent, index) => ({
      ...agent,
      files: manifest.agents[index].files,
    }));
    const plan = { ...prepared.plan, agents };
    return await runToEnd({ ...prepared, plan, manifest, executor, out, mode, workers, baseDir }, options);
  } finally {
    if (lent === undefined) await executor.close();
  }
}
