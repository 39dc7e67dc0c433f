import { join, relative, resolve } from 'node:path';
import { Pool } from '../arena/pool/pool.js';
import { FILES, writeJson } from '../arena/run/files.js';
import { claimFolder, type Mode } from '../arena/run/folder.js';
import { RUN_FORMAT } from '../arena/run/manifest.js';
import { earlierBaseDir, readExecution } from '../arena/run/timing.js';
import { checkKeys, NUMBERS } from '../arena/settings.js';
import { modeOf, unlessAborted } from '../arena/tournament.js';
import { InputError } from '../core/errors.js';
import { readValue } from '../core/parameters.js';
import { featuresOf, MODEL_FORMAT } from '../net/model.js';
import { extended, firstCheckpoint, loadCheckpoint } from './checkpoints.js';
import { Examiner } from './evaluation.js';
import { checkTrainingFolder, clearTrainingFolder, TrainingFolder } from './folder.js';
import { firstWeights } from './learner.js';
import type { Score } from './log.js';
import { checkResumable, readTraining, settingsOf, type TrainingManifest } from './manifest.js';
import { describeRun, type Prepared, prepare, readStart } from './prepare.js';
import { BACKENDS, type Backend, budgetOf, type TrainingSettings } from './settings.js';
import { ERRANDS, type PlayPool, Trainer, type TrainingListeners } from './trainer.js';

export interface TrainOptions extends TrainingSettings, TrainingListeners {
  /** The folder for the run's files. */
  out: string;
  /** Go on with the run in `out`, or extend it to a larger budget. */
  resume?: boolean;
  /** Replace the run in `out`. */
  overwrite?: boolean;
  /** Threads for self-play and evaluation. Default: all cores. */
  workers?: number;
  /** Default: `native` (tfjs-node) if it loads, and otherwise `wasm`. */
  backend?: Backend;
  /** Where relative paths of games, agents and `from` start. Default: the working directory. */
  baseDir?: string;
  /** Called once, when all has been checked. */
  onStart?(start: { game: string; backend: Backend; updates: number; rulers: string[] }): void;
  onWarning?(message: string): void;
}

export interface TrainingResult {
  game: string;
  backend: Backend;
  updates: number;
  samples: number;
  games: number;
  seconds: number;
  /** The folders of the last model, and of the last one that proved stronger than the best before it. */
  latest: string;
  best: string;
  bestUpdate: number;
  /** Of the last model. */
  scores: ({ ruler: string } & Score)[];
  /** With `against`: the best model's score against that agent, on fresh deals. */
  bestResponse?: Score;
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

/** A resumed run supplies whatever the caller leaves out. */
function withEarlierSettings(options: TrainOptions): TrainOptions {
  const manifest = readTraining(options.out);
  if (manifest === undefined) {
    if (options.game === undefined) throw new InputError(`there is no run to resume in ${options.out}.`);
    return options;
  }
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const inherited = settingsOf(manifest);
  if (options.game !== undefined && options.game !== inherited.game) inherited.rules = undefined;
  return {
    ...inherited,
    ...(budgetOf(options) ? {} : manifest.budget),
    baseDir: options.game === undefined ? earlierBaseDir(options.out) : undefined,
    backend: readExecution<{ askedBackend: Backend }>(options.out).askedBackend,
    ...given,
    out: options.out,
    recipe: { ...inherited.recipe, ...options.recipe },
  };
}

interface Sitting extends Prepared {
  readonly manifest: TrainingManifest;
  readonly pool: PlayPool;
  readonly backend: Backend;
  readonly workers: number;
  readonly mode: Mode;
}

async function runSitting(sitting: Sitting, options: TrainOptions): Promise<TrainingResult> {
  const { settings, variant, manifest, pool, backend, workers, baseDir, mode } = sitting;
  const { seed, recipe, budget, against } = settings;
  const { out, signal } = options;
  const { game, rules, featureVersion } = manifest;
  checkTrainingFolder(out, mode);
  const earlier = mode === 'resume' ? readTraining(out) : undefined;
  if (earlier) checkResumable(out, earlier, manifest);
  if (mode === 'overwrite') clearTrainingFolder(out);
  const { positionSize, moveSize } = featuresOf(variant.game, game.name);
  const shape = { positionSize, moveSize, width: recipe.width, moveWidth: recipe.moveWidth };
  const saved = loadCheckpoint(out, (message) => options.onWarning?.(message));
  const start =
    saved || settings.from === null
      ? undefined
      : (sitting.start ?? readStart(settings.from, variant, baseDir));
  const state = saved
    ? extended(saved, budget)
    : firstCheckpoint(budget, start?.weights ?? firstWeights(shape, seed));
  writeJson(join(out, FILES.run), { ...(earlier ?? manifest), budget });
  writeJson(join(out, FILES.execution), {
    format: RUN_FORMAT,
    workers,
    node: process.versions.node,
    baseDir: relative(out, baseDir),
    backend,
    askedBackend: options.backend,
  });

  const graph = new (await import('./graph.js')).Graph(shape, variant.game.players);
  try {
    const rulers = settings.rulers.map(({ name }) => name);
    const facts = {
      format: MODEL_FORMAT,
      game: game.name,
      gameVersion: game.version,
      rules,
      featureVersion,
      shape,
    };
    const folder = new TrainingFolder(out, facts, graph.topology, rulers);
    if (saved) folder.show(state);
    else folder.save(state);
    options.onStart?.({ game: game.name, backend, updates: state.course.learner.updates, rulers });
    const examiner = new Examiner(settings, variant.game.rewards, { workers, baseDir, signal });
    const agents = against ? [{ ...sitting.plan.agents[0], files: manifest.rulers[0].files }] : [];
    const plan = { ...sitting.plan, agents };
    await new Trainer({ graph, shape, recipe, seed, plan, pool, folder, examiner }, state, options).run();
    const { learner, decisions, games } = state.course;
    return {
      game: game.name,
      backend,
      updates: learner.updates,
      samples: decisions,
      games,
      seconds: state.seconds,
      latest: join(out, 'latest'),
      best: join(out, 'best'),
      bestUpdate: state.best.updates,
      scores: (state.rows.at(-1)?.evaluation?.rulers ?? []).map((score, at) => ({
        ruler: rulers[at],
        ...score,
      })),
      bestResponse: against ? await examiner.confirm(folder.best, against) : undefined,
    };
  } finally {
    graph.dispose();
  }
}

/**
 * Trains a policy and value network by self-play. Bad input rejects with an `InputError` before anything is
 * written; an aborted run saves, rejects with the signal's reason, and can be resumed.
 */
export async function train(given: TrainOptions): Promise<TrainingResult> {
  checkKeys(given, KEYS);
  const mode = modeOf(given);
  const { out, signal } = given;
  if (typeof out !== 'string' || out === '') throw new InputError('--out needs the name of a folder.');
  const options = mode === 'resume' ? withEarlierSettings(given) : given;
  const workers = readValue(NUMBERS.workers, options.workers ?? NUMBERS.workers.default, 'workers');
  const wanted =
    options.backend &&
    readValue({ type: 'choice', default: 'wasm', choices: BACKENDS } as const, options.backend, 'backend');
  const prepared = await prepare(
    options,
    resolve(options.baseDir ?? '.'),
    mode === 'resume' && readTraining(out) !== undefined,
  );
  checkTrainingFolder(out, mode);
  const pool: PlayPool = new Pool(Math.min(workers, ERRANDS), new URL('./worker.js', import.meta.url));
  try {
    const manifest = await unlessAborted(describeRun(prepared, pool), signal);
    const backend = await (await import('./backend.js')).startBackend(wanted);
    signal?.throwIfAborted();
    const unlock = await claimFolder(out);
    return await runSitting({ ...prepared, manifest, pool, backend, workers, mode }, options).finally(unlock);
  } finally {
    await pool.close();
  }
}
