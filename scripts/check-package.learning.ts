// check-package.sh compiles and runs this beside the installed package.
import {
  type ComparisonOptions,
  type ComparisonResult,
  createOpponentEnvironment,
  type OpponentBatch,
  type OpponentEnvironment,
  type OpponentEnvironmentOptions,
  train,
} from 'deckhand';

const options: OpponentEnvironmentOptions = { game: 'kuhn-poker', opponent: 'random', lanes: 2 };
const environment: OpponentEnvironment = await createOpponentEnvironment(options);
const batch: OpponentBatch = await environment.reset();
await environment.close();
if (batch.learnerRewards.length !== 2) throw new Error('the environment has no rewards for the learner.');

const shared: ComparisonOptions = { game: 'kuhn-poker', updates: 1, rulers: [], workers: 1, out: 'seeds' };
const { trainings }: ComparisonResult = await train({ ...shared, seeds: [1, 2] });
if (trainings.length !== 2) throw new Error(`the seeds were not trained: ${JSON.stringify(trainings)}`);
