/** `run.json`: every setting that decides a run's results. */

import { type ParameterSet, resolveValues, type Values } from '../core/parameters.js';
import type { AgentIdentity } from '../loading/agent-source.js';
import type { LoadedGame } from '../loading/game-source.js';
import type { FileHashes } from '../loading/modules/bundle.js';
import { VERSION } from '../version.js';

export const RUN_FORMAT = 1;

/** What every kind's begins with. */
export interface Manifest {
  readonly format: number;
  readonly kind: string;
  /** The version of Deckhand that began the run. */
  readonly version: string;
  readonly game: {
    readonly name: string;
    readonly spec: string;
    readonly version: number;
    readonly files: FileHashes;
  };
  readonly rules: Values;
}

export function manifestOf(kind: string, { source, variant }: LoadedGame): Manifest {
  const { name, version } = variant.definition;
  const game = { name, spec: source.text, version, files: source.bundle?.files ?? {} };
  return { format: RUN_FORMAT, kind, version: VERSION, game, rules: variant.rules };
}

export function change(what: string, was: unknown, now: unknown): string[] {
  const [before, after] = [was, now].map((value) => JSON.stringify(value ?? null));
  return before === after ? [] : [`${what} was ${before} and is now ${after}`];
}

/** Only what the run had is compared. */
export function valueChanges(what: (name: string) => string, was: Values, now: Values): string[] {
  return Object.keys(was).flatMap((name) => change(what(name), was[name], now[name]));
}

function fileChanges(owner: string, was: FileHashes, now: FileHashes): string[] {
  // A file that was not there at the start, such as a log that a command names, did not decide anything.
  const edited = Object.keys(was).filter((name) => was[name] !== now[name]);
  return edited.map((name) => `the file ${name} of ${owner} has changed`);
}

export function agentChanges(was: AgentIdentity, now: AgentIdentity): string[] {
  const owner = `agent "${was.name}"`;
  const options = valueChanges((name) => `option ${name} of ${owner}`, was.options, now.options);
  return [
    ...(options.length > 0 ? options : change(owner, was.spec, now.spec)),
    ...change(`the version of ${owner}`, was.version, now.version),
    ...fileChanges(owner, was.files, now.files),
  ];
}

/** A rule that was added after the run began keeps the old play at its default. */
export function gameChanges(was: Manifest, now: Manifest, parameters: ParameterSet): string[] {
  const rules = { ...resolveValues(parameters, {}, 'rule'), ...was.rules };
  return [
    ...change("the version of the game's rules", was.game.version, now.game.version),
    ...fileChanges('the game', was.game.files, now.game.files),
    ...valueChanges((name) => `rule ${name}`, rules, now.rules),
  ];
}
