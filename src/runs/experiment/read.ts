import { type Data, parseData } from './document.js';
import { choice, isMap, validate } from './fields.js';
import { EXPERIMENT_FORMAT, type Experiment, KINDS } from './schema.js';
import { foldKey, Source } from './source.js';
import { readExperimentText } from './text.js';

export interface ExperimentFile<Kind extends Experiment = Experiment> {
  readonly experiment: Kind;
  readonly source: Source;
}

function valueAt(data: Record<string, Data>, key: string): Data | undefined {
  return Object.entries(data).find(([name]) => foldKey(name) === key)?.[1];
}

/** A file without a `kind` may have keys that only one kind takes. */
function impliedKind(data: Record<string, Data>, usual: Experiment['kind']): Experiment['kind'] {
  const has = (key: string): boolean => valueAt(data, key) !== undefined;
  if (usual !== 'tournament' || has('agents')) return usual;
  return has('targets') || has('options') ? 'tuning' : has('vary') ? 'balance' : usual;
}

/** Reads and validates an experiment. It loads none of the modules that the file names. */
export async function readExperiment(
  file: string,
  usualKind: Experiment['kind'] = 'tournament',
): Promise<ExperimentFile> {
  const source = new Source(file);
  const data = parseData(readExperimentText(file), source);
  if (!isMap(data)) {
    throw source.error(
      [],
      'holds no settings. Write lines such as "game: rising-seas" and "agents: [greedy]".',
    );
  }
  // The format and the kind come first, because they decide which other keys are valid.
  const format = Number(valueAt(data, 'format'));
  if (format > EXPERIMENT_FORMAT) {
    throw source.error(['format'], `${format} is from a newer Deckhand. Upgrade to run this file.`);
  }
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  const kind = validate(choice(...kinds), valueAt(data, 'kind') ?? impliedKind(data, usualKind), source, [
    'kind',
  ]);
  return { experiment: validate<Experiment>(KINDS[kind], data, source), source };
}
