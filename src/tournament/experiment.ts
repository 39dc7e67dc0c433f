/** From a tournament's file to the options of the library call. */
import { dirname, isAbsolute, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError, quote } from '../core/errors.js';
import { createVariant, type Variant } from '../core/game.js';
import { resolveValues } from '../core/parameters.js';
import { type AgentSpec, parseAgentSpec } from '../loading/agent-spec.js';
import { findGame, loadGame } from '../loading/game-source.js';
import type { ExperimentFile } from '../runs/experiment/read.js';
import type { AgentEntry, TournamentExperiment } from '../runs/experiment/schema.js';
import { checkSettings, checkSprtFits, completeSprt, NUMBERS, type SprtOptions } from '../runs/settings.js';
import type { TournamentOptions } from './tournament.js';

type TournamentFile = ExperimentFile<TournamentExperiment>;

/** A map becomes the text that the command line would take, which is what a run stores. */
export function specOf(entry: AgentEntry): AgentSpec {
  if (typeof entry === 'string') return parseAgentSpec(entry);
  const base = parseAgentSpec(entry.agent);
  // Sorted, because a map's order means nothing, and the text may become the agent's name.
  const options = Object.entries(entry.options ?? {})
    .map(([name, value]) => [name, String(value).trim()])
    .sort();
  if (base.origin === 'exec' && options.length > 0)
    throw new InputError('an exec agent takes no options. Put its arguments in the command.');
  const joint = Object.keys(base.options).length > 0 ? ',' : ':';
  const tail = options.length > 0 ? joint + options.map((option) => option.join('=')).join(',') : '';
  const spec = parseAgentSpec(`${entry.name === undefined ? '' : `${entry.name}=`}${base.text}${tail}`);
  const meant = [base.target, { ...base.options, ...Object.fromEntries(options) }];
  if (isDeepStrictEqual([spec.target, spec.options], meant)) return spec;
  throw new InputError(`${quote(spec.text)} is ambiguous. Take "=" and "," out of its name and its values.`);
}

function sprtOf(given: NonNullable<TournamentExperiment['sprt']>): SprtOptions {
  if (typeof given === 'object' && !Array.isArray(given)) return given;
  // The schema has turned the text form into a list.
  const [elo0, elo1] = given as number[];
  return { elo0, elo1 };
}

async function agentsOf({ experiment, source }: TournamentFile): Promise<AgentSpec[]> {
  const specs: AgentSpec[] = [];
  for (const [index, entry] of experiment.agents.entries()) {
    if (typeof entry === 'string' && /^[\w-]+=(-?[\d.]+|true|false)$/.test(entry)) {
      const advice = 'In [ ], put quotes round an agent that holds a comma.';
      throw source.error(['agents', index], `${quote(entry)} is no agent. ${advice}`);
    }
    specs.push(await source.check(['agents', index], () => specOf(entry)));
  }
  return specs;
}

type CommonOptions = Pick<TournamentOptions, 'game' | 'rules' | 'seed' | 'workers' | 'out' | 'baseDir'>;

/** The keys that every kind of experiment has. */
export async function commonOptions({
  experiment,
  source,
}: ExperimentFile): Promise<{ options: CommonOptions; variant: Variant }> {
  const { game, rules = {}, seed, workers, out } = experiment;
  const baseDir = dirname(source.file);
  const definition = await source.check(['game'], async () => loadGame(await findGame(game, baseDir)));
  for (const [name, value] of Object.entries(rules)) {
    const what = `rule of ${definition.name}`;
    await source.check(['rules', name], () => resolveValues(definition.parameters, { [name]: value }, what));
  }
  const variant = await source.check(['rules'], () => createVariant(definition, rules));
  const folder = out === undefined || isAbsolute(out) ? out : join(baseDir, out);
  return { options: { game, rules, seed, workers, out: folder, baseDir }, variant };
}

/** Checks what can be checked without loading an agent, key by key, so that each error has its line. */
export async function tournamentOptions(file: TournamentFile): Promise<TournamentOptions> {
  const { experiment, source } = file;
  const { games, sprt } = experiment;
  const { options: common, variant } = await commonOptions(file);
  const options: TournamentOptions = {
    ...common,
    agents: (await agentsOf(file)).map(({ text }) => text),
    games,
    // Defaults are spelt out, so that a resumed run sees a deleted line as a change and inherits nothing.
    records: experiment.records ?? false,
    gauntlet: experiment.gauntlet ?? false,
    moveTimeout: experiment.moveTimeout ?? NUMBERS.moveTimeout.default,
    sprt: sprt ? await source.check(['sprt'], () => completeSprt(sprtOf(sprt))) : null,
  };
  const settings = await source.check(['agents'], () => checkSettings(options));
  await source.check(['sprt'], () => checkSprtFits(settings, variant));
  return options;
}

/** Agents load on the workers, so their errors come later. This lays one at the agent that it names. */
export function locateError({ experiment, source }: TournamentFile, error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  const { message } = error;
  const specs = experiment.agents.map(specOf);
  const index = specs.findIndex(
    ({ name, target }) =>
      message.startsWith(`agent ${quote(name)}`) || message.startsWith(`cannot load ${target}:`),
  );
  if (index < 0) return source.error([], message);
  return source.error(['agents', index], message.replace(`agent ${quote(specs[index].name)}: `, ''));
}
