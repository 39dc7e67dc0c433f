/** From a training run's settings to all that it needs, with nothing written yet. */
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { loadContext } from '../core/agent.js';
import { InputError } from '../core/errors.js';
import { featuresOf, featureVersions } from '../core/features.js';
import { createVariant, type Variant } from '../core/game.js';
import { findAgent } from '../loading/agent-source.js';
import { findGame, loadGame } from '../loading/game-source.js';
import type { Plan } from '../match/plan.js';
import { fitModel, shippedModel } from '../net/fit.js';
import { type Model, readModel } from '../net/model.js';
import { RUN_FORMAT } from '../runs/manifest.js';
import { NUMBERS } from '../runs/settings.js';
import { identifyCast } from '../tournament/prepare.js';
import type { TrainingManifest } from './manifest.js';
import {
  BLUFFING,
  type CheckedTraining,
  checkTraining,
  type Recipe,
  type TrainingSettings,
} from './settings.js';
import type { TrainingPool } from './shards.js';

/** The model of `from`, and the settings that it fixes. */
export function readStart(
  from: string,
  variant: Variant,
  baseDir: string,
): Model & { fixed: Partial<Recipe> } {
  const { definition, rules } = variant;
  const model = readModel(from === 'shipped' ? shippedModel(definition.name, rules) : resolve(baseDir, from));
  // Other rules are what fine-tuning is for, so they get no warning.
  const { version } = fitModel(model, `the model ${from}`, loadContext(variant, {}));
  const { shape } = model.architecture;
  return {
    ...model,
    fixed: { featureVersion: version, ...(shape && { width: shape.width, moveWidth: shape.moveWidth }) },
  };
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
  const { name } = variant.definition;
  const { bluffs = true } = featuresOf(variant.game, name);
  const featureVersion = featureVersions(variant.game).at(-1)?.version;
  const start = from === null || resuming ? undefined : readStart(from, variant, baseDir);
  const settings = checkTraining(given, { ...(bluffs ? BLUFFING : {}), featureVersion, ...start?.fixed });
  for (const [setting, value] of Object.entries(start?.fixed ?? {})) {
    if (settings.recipe[setting as keyof Recipe] !== value)
      throw new InputError(`the model ${from} has ${setting}=${value}, which cannot change.`);
  }
  featuresOf(variant.game, name, settings.recipe.featureVersion);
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

export async function describeRun(prepared: Prepared, pool: TrainingPool): Promise<TrainingManifest> {
  const { agents: rulers, ...setting } = await identifyCast(prepared, pool);
  const { seed, budget, from, against, recipe } = prepared.settings;
  return {
    format: RUN_FORMAT,
    kind: 'training',
    ...setting,
    featureVersion: recipe.featureVersion,
    seed,
    budget,
    from,
    against: against.length > 1 ? against.map(({ text }) => text) : (against[0]?.text ?? null),
    rulers,
    recipe,
  };
}
