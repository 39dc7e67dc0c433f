/** From a training run's experiment file to the options of the library call. */
import type { ExperimentFile } from '../runs/experiment/read.js';
import type { TrainingExperiment } from '../runs/experiment/schema.js';
import { commonOptions, specOf } from '../tournament/experiment.js';
import { checkRecipe, checkTraining } from './settings.js';
import type { TrainOptions } from './train.js';

/** Checks what can be checked without loading an agent, key by key, so that each error has its line. */
export async function trainingOptions(
  file: ExperimentFile<TrainingExperiment>,
): Promise<Partial<TrainOptions>> {
  const { experiment, source } = file;
  const { minutes, hours, updates, from = null, against, recipe = {} } = experiment;
  for (const [name, value] of Object.entries(recipe))
    await source.check(['recipe', name], () => checkRecipe({ [name]: value }));
  const options = {
    ...(await commonOptions(file)).options,
    ...{ minutes, hours, updates, from, recipe },
    against: await source.check(['against'], () => [against ?? []].flat().map((agent) => specOf(agent).text)),
    rulers: await source.check(['rulers'], () => experiment.rulers?.map((ruler) => specOf(ruler).text)),
  };
  await source.check([], () => checkTraining(options));
  return options;
}
