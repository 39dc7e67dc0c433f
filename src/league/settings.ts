/** What a league is asked to do, and checking it. */

import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { type AgentSpec, locateModule, parseAgentSpec } from '../loading/agent-spec.js';
import { COMMON, MOVE_TIMEOUT, parseSettings, type SettingsOf } from '../runs/kind.js';
import type { ProgressListener } from '../runs/progress.js';
import type { RunOptions, RunRequest } from '../runs/request.js';
import { numberSetting } from '../runs/schema/fields.js';
import { checkKeys, HOSTING_KEYS, NUMBERS, readHosting, readNumber } from '../runs/settings.js';
import type { Anchor } from '../stats/bradley-terry.js';
import { checkAnchor } from '../tournament/rate/anchor.js';
import { EXECUTOR_KEYS, type ExecutorOptions } from '../workers/executor.js';

export const MAX_AGENTS = 100;

export const SETTINGS = z.object({
  ...COMMON,
  games: numberSetting(NUMBERS.games, 'Games a pairing, rounded up to whole rotations.'),
  moveTimeout: MOVE_TIMEOUT,
});

/** A setting that is left out is the league's own. */
export interface LeagueOptions
  extends SettingsOf<typeof SETTINGS>,
    Omit<RunOptions, 'resume' | 'overwrite'>,
    ProgressListener,
    ExecutorOptions {
  /** The league's folder. The first call makes it. */
  out: string;
  /** Agents to enter, each as `[label=]kind[:option=value,…]`. */
  add?: readonly string[];
  /** More files and folders to copy with the agents that are added, and with a new league's game. */
  keep?: readonly string[];
  /** The names of agents to take out. Their games stay in the folder. */
  remove?: readonly string[];
  /** Default: the first agent, at 0. */
  anchor?: Anchor;
}

export interface LeagueRequest extends RunRequest<Omit<LeagueOptions, 'add'>> {
  readonly add: readonly AgentSpec[];
  readonly keep: readonly string[];
  readonly remove: readonly string[];
}

const KEYS = [
  ...Object.keys(SETTINGS.shape),
  ...['out', 'add', 'keep', 'remove', 'anchor', 'workers', 'baseDir', 'signal', 'onProgress'],
  ...HOSTING_KEYS,
  ...EXECUTOR_KEYS,
];

function texts(options: LeagueOptions, key: 'add' | 'keep' | 'remove'): readonly string[] {
  const given = options[key] ?? [];
  if (Array.isArray(given) && given.every((text) => typeof text === 'string')) return given;
  throw new InputError(`${key} must be a list of texts.`);
}

export function readLeagueRequest(options: LeagueOptions): LeagueRequest {
  if (typeof options?.out !== 'string' || options.out === '')
    throw new InputError("name the league's folder. From code, that is the option `out`.");
  checkKeys(options, KEYS);
  const baseDir = resolve(options.baseDir ?? '.');
  const add = texts(options, 'add');
  if (add.length > MAX_AGENTS)
    throw new InputError(`${add.length} agents are over the limit of ${MAX_AGENTS}.`);
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => (value ?? null) !== null));
  const checked = Object.entries(parseSettings(SETTINGS, { game: 'any', ...given }));
  return {
    ...given,
    // Defaults are only for a new league.
    ...Object.fromEntries(checked.filter(([key]) => key in given)),
    ...readHosting(options),
    out: options.out,
    add: add.map((text) => locateModule(parseAgentSpec(text), baseDir)),
    keep: texts(options, 'keep'),
    remove: texts(options, 'remove').map((name) => name.trim()),
    anchor: checkAnchor(options.anchor),
    workers: readNumber('workers', options.workers),
    baseDir,
  };
}
