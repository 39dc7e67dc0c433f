/** One sitting of a training run, in a folder that is locked for it. */

import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeJson } from '../io/write.js';
import { featuresOf, MODEL_FORMAT } from '../net/model.js';
import type { Shape } from '../net/shape.js';
import type { Mode } from '../runs/directory.js';
import { FILES } from '../runs/files.js';
import { writeExecution } from '../tournament/timing.js';
import { type Checkpoint, extended, firstCheckpoint, loadCheckpoint } from './checkpoints.js';
import { Examiner } from './evaluation.js';
import { checkSpared, checkTrainingFolder, clearTrainingFolder, TrainingFolder } from './folder.js';
import { firstWeights } from './learner.js';
import type { RulerScore, Score } from './log.js';
import { checkResumable, readTraining, rulerChanges, type TrainingManifest } from './manifest.js';
import { type Prepared, readStart } from './prepare.js';
import type { Backend } from './settings.js';
import { type PlayPool, Trainer, type TrainingListeners } from './trainer.js';

export interface SittingListeners extends TrainingListeners {
  /** Called once, when all has been checked. */
  onStart?(start: { game: string; backend: Backend; updates: number }): void;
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
  scores: readonly RulerScore[];
  /** With `against`: the best model's score against that agent, on fresh deals. */
  bestResponse?: Score;
}

interface Sitting extends Prepared {
  readonly out: string;
  readonly mode: Mode;
  readonly manifest: TrainingManifest;
  readonly pool: PlayPool;
  readonly workers: number;
  readonly backend: Backend;
  readonly askedBackend: Backend | undefined;
}

/** Checks or clears the folder, writes the settings, and returns the checkpoint to go on from, if there is one. */
function openFolder(sitting: Sitting, warn: (message: string) => void): Checkpoint | undefined {
  const { out, mode, manifest, baseDir, workers, backend, askedBackend } = sitting;
  const { from, budget, rulers } = manifest;
  checkTrainingFolder(out, mode);
  const earlier = mode === 'resume' ? readTraining(out) : undefined;
  if (earlier) {
    checkResumable(out, earlier, manifest, sitting.variant.definition.parameters);
    for (const change of rulerChanges(earlier, manifest))
      warn(`${change}, so its scores from here on are on another scale.`);
  }
  if (mode === 'overwrite') {
    const inputs = [...(from === null ? [] : [from]), ...rulers.flatMap(({ files }) => Object.keys(files))];
    checkSpared(
      out,
      inputs.map((input) => resolve(baseDir, input)),
    );
    clearTrainingFolder(out);
  }
  const saved = loadCheckpoint(out, warn);
  rmSync(join(out, FILES.report), { force: true });
  writeJson(join(out, FILES.run), { ...(earlier ?? manifest), budget, rulers });
  writeExecution(
    out,
    { workers, baseDir },
    { backend, askedBackend, rewards: sitting.variant.game.rewards.kind },
  );
  return saved;
}

function begin({ settings, variant, baseDir, start }: Sitting, shape: Shape): Checkpoint {
  const { from, budget, seed } = settings;
  const model = from === null ? undefined : (start ?? readStart(from, variant, baseDir));
  return firstCheckpoint(budget, model?.weights ?? firstWeights(shape, seed));
}

export async function runSitting(sitting: Sitting, listeners: SittingListeners): Promise<TrainingResult> {
  const { settings, variant, manifest, pool, backend, workers, out } = sitting;
  const { seed, recipe, budget, against } = settings;
  const { game, rules, featureVersion, rulers } = manifest;
  const { positionSize, moveSize } = featuresOf(variant.game, game.name);
  const shape = { positionSize, moveSize, width: recipe.width, moveWidth: recipe.moveWidth };
  const facts = {
    format: MODEL_FORMAT,
    game: game.name,
    gameVersion: game.version,
    rules,
    featureVersion,
    shape,
  };
  const warn = (message: string): void => listeners.onWarning?.(message);
  const saved = openFolder(sitting, warn);
  const state = saved ? extended(saved, budget) : begin(sitting, shape);
  const { learner } = state.course;
  const graph = new (await import('./graph.js')).Graph(shape, variant.game.players);
  try {
    const folder = new TrainingFolder(
      out,
      facts,
      graph.topology,
      rulers.map(({ name }) => name),
    );
    if (saved) folder.setAside(saved, learner.updates);
    folder.save(state);
    listeners.onStart?.({ game: game.name, backend, updates: learner.updates });
    const examiner = new Examiner(sitting, rulers, { workers, signal: listeners.signal, warn });
    const plan = {
      ...sitting.plan,
      agents: against ? [{ ...sitting.plan.agents[0], files: rulers[0].files }] : [],
    };
    await new Trainer({ graph, shape, recipe, seed, plan, pool, folder, examiner }, state, listeners).run();
    return {
      game: game.name,
      backend,
      updates: learner.updates,
      samples: state.course.decisions,
      games: state.course.games,
      seconds: state.seconds,
      latest: join(out, 'latest'),
      best: join(out, 'best'),
      bestUpdate: state.best.updates,
      scores: state.rows.at(-1)?.evaluation?.rulers ?? [],
      bestResponse: against ? await examiner.confirm(folder.best) : undefined,
    };
  } finally {
    graph.dispose();
  }
}
