/** `run.json`: every setting that decides a run's results. */

import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { type ParameterSet, resolveValues, type Values } from '../core/parameters.js';
import { readVersioned } from '../io/read.js';
import type { AgentIdentity } from '../loading/agent-source.js';
import type { FileHashes } from '../loading/modules/bundle.js';
import type { SprtSettings } from '../stats/sprt.js';
import { FILES } from './files.js';
import type { TournamentSettings } from './settings.js';

export const RUN_FORMAT = 1;

export interface Manifest {
  readonly format: number;
  readonly kind: 'tournament';
  /** The version of Deckhand that began the run. */
  readonly version: string;
  readonly game: {
    readonly name: string;
    readonly spec: string;
    readonly version: number;
    readonly files: FileHashes;
  };
  readonly rules: Values;
  readonly agents: readonly AgentIdentity[];
  readonly games: number;
  readonly seed: number;
  readonly records: boolean;
  readonly gauntlet: boolean;
  readonly sprt: SprtSettings | null;
  readonly moveTimeout: number;
}

const KIND_NAMES = {
  tournament: 'a tournament',
  training: 'a training run',
  balance: 'a balance study',
  tuning: 'a tuning',
} as const;

type AnyManifest = Pick<Manifest, 'format' | 'game' | 'rules'> & { readonly kind: keyof typeof KIND_NAMES };

/** A folder's `run.json`, with the parts checked that every kind of run has. */
export function readRunFile<Kind extends AnyManifest>(folder: string, kind: Kind['kind']): Kind | undefined {
  const path = join(folder, FILES.run);
  const manifest = readVersioned<Kind>(path, RUN_FORMAT);
  if (manifest === undefined) return undefined;
  if (manifest.kind === kind && manifest.game?.files && manifest.rules) return manifest;
  const other = manifest?.kind !== kind && Object.hasOwn(KIND_NAMES, manifest?.kind);
  throw new InputError(
    `${path} does not describe ${KIND_NAMES[kind]}${other ? `, but ${KIND_NAMES[manifest.kind]}` : ''}.`,
  );
}

export function isIdentity(agent: AgentIdentity | undefined): boolean {
  return Boolean(agent?.files && agent.options && agent.spec);
}

export function readManifest(folder: string): Manifest | undefined {
  const manifest = readRunFile<Manifest>(folder, 'tournament');
  if (manifest === undefined || (Array.isArray(manifest.agents) && manifest.agents.every(isIdentity)))
    return manifest;
  throw new InputError(`${join(folder, FILES.run)} does not describe a tournament.`);
}

/** The settings that would begin the same run. */
export function settingsOf(manifest: Manifest): TournamentSettings {
  const { game, agents, rules, games, seed, records, gauntlet, sprt, moveTimeout } = manifest;
  const specs = agents.map(({ spec }) => spec);
  return {
    game: game.spec,
    agents: specs,
    rules,
    games,
    seed,
    records,
    gauntlet,
    sprt: sprt ?? undefined,
    moveTimeout,
  };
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
export function gameChanges(was: AnyManifest, now: AnyManifest, parameters: ParameterSet): string[] {
  const rules = { ...resolveValues(parameters, {}, 'rule'), ...was.rules };
  return [
    ...change("the version of the game's rules", was.game.version, now.game.version),
    ...fileChanges('the game', was.game.files, now.game.files),
    ...valueChanges((name) => `rule ${name}`, rules, now.rules),
  ];
}

function changesBetween(was: Manifest, now: Manifest, parameters: ParameterSet): string[] {
  const names = ({ agents }: Manifest): string[] => agents.map(({ name }) => name);
  const cast = [...change('game', was.game.name, now.game.name), ...change('agents', names(was), names(now))];
  if (cast.length > 0) return cast;
  return [
    ...gameChanges(was, now, parameters),
    ...was.agents.flatMap((agent, index) => agentChanges(agent, now.agents[index])),
    ...(['seed', 'records', 'gauntlet', 'sprt'] as const).flatMap((key) => change(key, was[key], now[key])),
    ...change('move-timeout', was.moveTimeout, now.moveTimeout),
    ...(now.games < was.games ? [`games was ${was.games} and can only grow`] : []),
  ];
}

/** Refuses to go on with a run under any setting but its own, except for more games. */
export function checkResumable(folder: string, was: Manifest, now: Manifest, parameters: ParameterSet): void {
  refuseChanges(folder, changesBetween(was, now, parameters));
}

export function refuseChanges(folder: string, changes: readonly string[]): void {
  if (changes.length === 0) return;
  throw new InputError(
    `cannot resume ${folder}: ${changes.join('; ')}. Undo that, or start a run in another folder.`,
  );
}
