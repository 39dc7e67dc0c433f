/** From the experiment file of a study or a tuning to the options of the library call. */

import type { Variant } from '../core/game.js';
import type { ExperimentFile } from '../runs/experiment/read.js';
import type { AgentEntry, BalanceExperiment, TuningExperiment } from '../runs/experiment/schema.js';
import type { Path, Source } from '../runs/experiment/source.js';
import { NUMBERS } from '../runs/settings.js';
import { commonOptions, specOf } from '../tournament/experiment.js';
import { expand, ruleAxes } from './ranges.js';
import type { SharedOptions } from './run.js';
import { type BalanceOptions, ladderOf } from './study.js';
import { checkTarget, type TargetOptions } from './targets.js';
import { TUNING_NUMBERS, type TuneOptions } from './tune.js';

function agentText(source: Source, path: Path, entry: AgentEntry): Promise<string> {
  return source.check(path, () => specOf(entry).text);
}

/**
 * Checks key by key, so that each error has its line. Defaults are spelt out, so that a resumed run sees a
 * deleted line as a change and inherits nothing.
 */
async function sharedOptions(
  file: ExperimentFile<BalanceExperiment | TuningExperiment>,
): Promise<{ options: SharedOptions & { agent: string }; variant: Variant }> {
  const { experiment, source } = file;
  const { options, variant } = await commonOptions(file);
  for (const [name, range] of Object.entries(experiment.vary ?? {}))
    await source.check(['vary', name], () => ruleAxes(variant.definition, { [name]: range }));
  const agent = await agentText(source, ['agent'], experiment.agent ?? 'heuristic');
  return {
    options: { ...options, agent, moveTimeout: experiment.moveTimeout ?? NUMBERS.moveTimeout.default },
    variant,
  };
}

export async function studyOptions(file: ExperimentFile<BalanceExperiment>): Promise<BalanceOptions> {
  const { vary = {}, games, skill, luck = false } = file.experiment;
  const ladder = await file.source.check(['skill'], () => ladderOf(skill));
  return { ...(await sharedOptions(file)).options, vary, games, skill: ladder, luck };
}

export async function tuningOptions(file: ExperimentFile<TuningExperiment>): Promise<TuneOptions> {
  const { experiment, source } = file;
  const { options: shared, variant } = await sharedOptions(file);
  const { vary = null, options = null, against, games } = experiment;
  for (const [name, range] of Object.entries(options ?? {}))
    await source.check(['options', name], () => expand(name, range));
  const targets: TargetOptions[] = [];
  for (const [index, { agent, ...bounds }] of (experiment.targets ?? []).entries()) {
    targets.push({
      ...bounds,
      agent: agent && (await agentText(source, ['targets', index, 'agent'], agent)),
    });
    await source.check(['targets', index], () => checkTarget(targets[index], variant.game, shared.agent));
  }
  return {
    ...shared,
    ...{ vary, options, games },
    targets: targets.length > 0 ? targets : null,
    against: against === undefined ? null : await agentText(source, ['against'], against),
    confirm: experiment.confirm ?? TUNING_NUMBERS.confirm.default,
    finalists: experiment.finalists ?? TUNING_NUMBERS.finalists.default,
    changeCost: experiment.changeCost ?? TUNING_NUMBERS.changeCost.default,
  };
}
