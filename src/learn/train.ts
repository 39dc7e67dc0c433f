import { unlessAborted } from '../core/abort.js';
import { InputError } from '../core/errors.js';
import { readValue } from '../core/parameters.js';
import type { Backend } from '../net/network.js';
import { readExecution } from '../runs/execution.js';
import { type RunOptions, type RunRequest, readRequest } from '../runs/request.js';
import { MatchPool } from '../workers/local/match-pool.js';
import { chooseBackend } from './backend.js';
import { checkTrainingFolder } from './folder.js';
import { readTraining, TRAINING, type TrainingManifest } from './manifest.js';
import { describeRun, prepare } from './prepare.js';
import { runSession, type SessionListeners, type TrainingResult } from './session.js';
import { BACKENDS, budgetOf, type TrainingSettings } from './settings.js';
import type { TrainingPool } from './shards.js';

export interface TrainOptions extends TrainingSettings, RunOptions, SessionListeners {
  /** The folder for the run's files. */
  out: string;
  /** Default: the fastest that can run the network. */
  backend?: Backend;
}

/** A resumed run keeps its backend, and the rest of its recipe. A budget that is given replaces its own. */
function withEarlier(
  request: RunRequest<TrainOptions>,
  given: TrainOptions,
  earlier: TrainingManifest,
): RunRequest<TrainOptions> {
  const { minutes, hours, updates } = budgetOf(given) ? given : request;
  const backend = given.backend ?? readExecution<{ askedBackend: Backend }>(given.out).askedBackend;
  return { ...request, minutes, hours, updates, backend, recipe: { ...earlier.recipe, ...given.recipe } };
}

/**
 * Trains a policy and value network by self-play. Bad input rejects with an `InputError` before anything is
 * written; an aborted run saves, rejects with the signal's reason, and can be resumed.
 */
export async function train(given: TrainOptions): Promise<TrainingResult> {
  const { out, resume, signal } = given;
  if (out) checkTrainingFolder(out, resume);
  const asked = readRequest(TRAINING, given);
  if (typeof out !== 'string') throw new InputError('--out needs the name of a folder.');
  const earlier = resume ? readTraining(out) : undefined;
  const options = earlier ? withEarlier(asked, given, earlier) : asked;
  const wanted =
    options.backend &&
    readValue({ type: 'choice', default: 'simd', choices: BACKENDS } as const, options.backend, 'backend');
  const prepared = await prepare(options, options.baseDir, earlier !== undefined, options);
  const pool: TrainingPool = new MatchPool(options.workers, new URL('./worker.js', import.meta.url));
  try {
    const manifest = await unlessAborted(describeRun(prepared, pool), signal);
    // A model or a backend that does not work is refused before the folder is made.
    if (prepared.start || wanted) await chooseBackend(prepared.start?.architecture, wanted);
    signal?.throwIfAborted();
    return await runSession({ ...prepared, request: options, askedBackend: wanted, manifest, pool }, options);
  } finally {
    await pool.close();
  }
}
