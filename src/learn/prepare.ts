/** From a training run's settings to all that it needs, with nothing written yet. */
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { loadContext } from '../core/agent.js';
import { InputError } from '../core/errors.js';
import { createVariant, type Variant } from '../core/game.js';
import { findAgent } from '../loading/agent-source.js';
import { findGame, loadGame } from '../loading/game-source.js';
import type { Plan } from '../match/plan.js';
import { checkFit, featuresOf, type Model, readModel, shippedModel } from '../net/model.js';
import { RUN_FORMAT } from '../runs/manifest.js';
import { NUMBERS } from '../runs/settings.js';
import { identifyCast } from '../tournament/prepare.js';
import type { TrainingManifest } from './manifest.js';
import { BLUFFING, type CheckedTraining, checkTraining, type TrainingSettings } from './settings.js';
import type { PlayPool } from './trainer.js';

export function readStart(from: string, variant: Variant, baseDir: string): Model {
  const model = readModel(
    from === 'shipped' ? shippedModel(variant.definition.name) : resolve(baseDir, from),
  );
  // Other rules are what fine-tuning is for, so they get no warning.
  checkFit(model, `the model ${from}`, loadContext(variant, {}));
  return model;
}

export interface Prepared {
  readonly settings: CheckedTraining;
  readonly variant: Variant;
  readonly plan: Plan;
  readonly baseDir: string;
  readonly start?: Model;
}

/** It writes nothing, so bad input leaves nothing behind. */
export async function prepare(
  given: TrainingSettings,
  baseDir: string,
  resuming: boolean,
): Promise<Prepared> {
  const { game, rules, from } = checkTraining(given);
  const source = await findGame(game, baseDir);
  const variant = createVariant(await loadGame(source), rules);
  const { bluffs = true } = featuresOf(variant.game, variant.definition.name);
  const start = from === null || resuming ? undefined : readStart(from, variant, baseDir);
  const widths = start && { width: start.facts.shape.width, moveWidth: start.facts.shape.moveWidth };
  const settings = checkTraining(given, { ...(bluffs ? BLUFFING : {}), ...widths });
  const { width, moveWidth } = settings.recipe;
  if (widths && (widths.width !== width || widths.moveWidth !== moveWidth))
    throw new InputError(
      `the model ${from} has width=${widths.width} and moveWidth=${widths.moveWidth}, which cannot change.`,
    );
  const plan: Plan = {
    id: randomUUID(),
    game: { ...source, rules: variant.rules },
    agents: await Promise.all(settings.rulers.map((spec) => findAgent(spec, baseDir))),
    field: { agents: 1, seats: variant.game.players, gauntlet: false },
    seed: settings.seed,
    records: false,
    moveTimeout: NUMBERS.moveTimeout.default,
  };
  return { settings, variant, plan, baseDir, start };
}

export async function describeRun(prepared: Prepared, pool: PlayPool): Promise<TrainingManifest> {
  const { agents: rulers, ...setting } = await identifyCast(prepared, pool);
  const { seed, budget, from, against, recipe } = prepared.settings;
  return {
    format: RUN_FORMAT,
    kind: 'training',
    ...setting,
    featureVersion: featuresOf(prepared.variant.game, setting.game.name).version,
    seed,
    budget,
    from,
    against: against?.text ?? null,
    rulers,
    recipe,
  };
}
