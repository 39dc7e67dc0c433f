import { resolve } from 'node:path';
import { unlessAborted } from '../core/abort.js';
import { InputError } from '../core/errors.js';
import { readValue } from '../core/parameters.js';
import type { Backend } from '../net/network.js';
import { claimFolder } from '../runs/directory.js';
import { inherit, modeOf } from '../runs/resume.js';
import { checkKeys, readNumber } from '../runs/settings.js';
import { earlierBaseDir, readExecution } from '../tournament/timing.js';
import { Pool } from '../workers/pool/pool.js';
import { chooseBackend } from './backend.js';
import { checkTrainingFolder } from './folder.js';
import { readTraining, settingsOf } from './manifest.js';
import { describeRun, prepare } from './prepare.js';
import { runSession, type SessionListeners, type TrainingResult } from './session.js';
import { BACKENDS, budgetOf, type TrainingSettings } from './settings.js';
import type { TrainingPool } from './shards.js';

export interface TrainOptions extends TrainingSettings, SessionListeners {
  /** The folder for the run's files. */
  out: string;
  /** Go on with the run in `out`, or extend it to a larger budget. */
  resume?: boolean;
  /** Replace the run in `out`. */
  overwrite?: boolean;
  /** Threads that play, learn and evaluate. Default: all cores. */
  workers?: number;
  /** Default: the fastest that can run the network. */
  backend?: Backend;
  /** Where relative paths of games, agents and `from` start. Default: the working directory. */
  baseDir?: string;
}

const KEYS: readonly (keyof TrainOptions)[] = [
  ...([
    'game',
    'rules',
    'seed',
    'minutes',
    'hours',
    'updates',
    'from',
    'against',
    'rulers',
    'recipe',
  ] as const),
  ...(['out', 'resume', 'overwrite', 'workers', 'backend', 'baseDir'] as const),
  ...(['signal', 'onStart', 'onProgress', 'onEvaluation', 'onWarning'] as const),
];

function withEarlierSettings(options: TrainOptions): TrainOptions {
  const { out, game, recipe } = options;
  const manifest = readTraining(out);
  const earlier = manifest && {
    ...settingsOf(manifest),
    ...(budgetOf(options) ? {} : manifest.budget),
    baseDir: game === undefined ? earlierBaseDir(out) : undefined,
    backend: readExecution<{ askedBackend: Backend }>(out).askedBackend,
  };
  return { ...inherit(options, out, earlier), recipe: { ...manifest?.recipe, ...recipe } };
}

/**
 * Trains a policy and value network by self-play. Bad input rejects with an `InputError` before anything is
 * written; an aborted run saves, rejects with the signal's reason, and can be resumed.
 */
export async function train(given: TrainOptions): Promise<TrainingResult> {
  checkKeys(given, KEYS);
  const mode = modeOf(given);
  const { out, signal } = given;
  if (typeof out !== 'string') throw new InputError('--out needs the name of a folder.');
  const options = mode === 'resume' ? withEarlierSettings(given) : given;
  const workers = readNumber('workers', options.workers);
  const wanted =
    options.backend &&
    readValue({ type: 'choice', default: 'simd', choices: BACKENDS } as const, options.backend, 'backend');
  const prepared = await prepare(
    options,
    resolve(options.baseDir ?? '.'),
    mode === 'resume' && readTraining(out) !== undefined,
  );
  checkTrainingFolder(out, mode);
  const pool: TrainingPool = new Pool(workers, new URL('./worker.js', import.meta.url));
  try {
    const manifest = await unlessAborted(describeRun(prepared, pool), signal);
    // A model or a backend that does not work is refused before the folder is made.
    if (prepared.start || wanted) await chooseBackend(prepared.start?.architecture, wanted);
    signal?.throwIfAborted();
    const unlock = await claimFolder(out);
    const how = { out, mode, workers, askedBackend: wanted };
    return await runSession({ ...prepared, ...how, manifest, pool }, options).finally(unlock);
  } finally {
    await pool.close();
  }
}
