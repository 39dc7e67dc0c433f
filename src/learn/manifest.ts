/** A training run's `run.json`: every setting that decides its weights. */
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import type { ParameterSet } from '../core/parameters.js';
import type { AgentIdentity } from '../loading/agent-source.js';
import { FILES } from '../runs/files.js';
import {
  agentChanges,
  change,
  gameChanges,
  isIdentity,
  type Manifest,
  readRunFile,
  refuseChanges,
  valueChanges,
} from '../runs/manifest.js';
import { type Budget, RECIPE, type Recipe, type TrainingSettings } from './settings.js';

export interface TrainingManifest extends Pick<Manifest, 'format' | 'version' | 'game' | 'rules' | 'seed'> {
  readonly kind: 'training';
  readonly featureVersion: number;
  readonly budget: Budget;
  readonly from: string | null;
  readonly against: string | readonly string[] | null;
  readonly rulers: readonly AgentIdentity[];
  readonly recipe: Recipe;
}

/** A setting that is newer than the run has the value that leaves the run as it was. */
function completeRecipe({ recipe, featureVersion, against }: TrainingManifest): Recipe {
  const { shards, maxKl, evaluations } = RECIPE;
  const added = { featureVersion, selfPlay: against ? 0 : 1, smoothing: 1, valueWeight: 1 };
  const unchanging = { shards: shards.default, maxKl: maxKl.default, evaluations: evaluations.default };
  return { ...added, ...unchanging, ...(recipe as Partial<Recipe>) } as Recipe;
}

export function readTraining(folder: string): TrainingManifest | undefined {
  const manifest = readRunFile<TrainingManifest>(folder, 'training');
  if (manifest === undefined) return undefined;
  const { budget, recipe, rulers } = manifest;
  if (budget && recipe && Array.isArray(rulers) && rulers.every(isIdentity))
    return { ...manifest, recipe: completeRecipe(manifest) };
  throw new InputError(`${join(folder, FILES.run)} does not describe a training run.`);
}

/** The settings that would begin the same run, but for the budget. */
export function settingsOf({
  game,
  rules,
  seed,
  from,
  against,
  rulers,
  recipe,
}: TrainingManifest): TrainingSettings {
  return { game: game.spec, rules, seed, from, against, rulers: rulers.map(({ spec }) => spec), recipe };
}

function budgetChanges(was: Budget, now: Budget): string[] {
  const [[unit, amount]] = Object.entries(was);
  const wanted = (now as Record<string, number>)[unit];
  if (wanted >= amount) return [];
  return [`the total budget was ${amount} ${unit} and can only grow, in that unit`];
}

/** Refuses to go on with a run under any setting but its own, except for a larger budget and how it is evaluated. */
export function checkResumable(
  folder: string,
  was: TrainingManifest,
  now: TrainingManifest,
  parameters: ParameterSet,
): void {
  refuseChanges(folder, [
    ...change('game', was.game.name, now.game.name),
    ...change('against', was.against, now.against),
  ]);
  refuseChanges(folder, [
    ...gameChanges(was, now, parameters),
    ...(['seed', 'from'] as const).flatMap((key) => change(key, was[key], now[key])),
    ...[was.against ?? []].flat().flatMap((_, index) => agentChanges(was.rulers[index], now.rulers[index])),
    ...valueChanges((name) => name, was.recipe, { ...now.recipe, evaluations: was.recipe.evaluations }),
    ...budgetChanges(was.budget, now.budget),
  ]);
}

/** Of rulers that keep their name, and so their columns, but not their play. */
export function rulerChanges(was: TrainingManifest, now: TrainingManifest): string[] {
  return was.rulers.flatMap((before) =>
    now.rulers.filter(({ name }) => name === before.name).flatMap((after) => agentChanges(before, after)),
  );
}
