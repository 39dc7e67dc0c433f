/** The `run.json` beside a `games.csv` can tell that files which look alike should not be pooled. */

import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { quote } from '../../core/errors.js';
import { readJson } from '../../io/read.js';
import type { TournamentManifest } from '../settings.js';

interface RunFacts {
  readonly path: string;
  readonly game: unknown;
  readonly gameFiles: unknown;
  readonly rules: unknown;
  /** By name, what decides each agent's play. */
  readonly agents: Map<string, unknown>;
}

function runBeside(file: string): RunFacts[] {
  const path = join(dirname(file), 'run.json');
  try {
    const { game, rules = {}, agents = [] } = readJson<TournamentManifest>(path);
    const identities = agents.map(({ name, ...play }) => [name, play] as const);
    return [{ path, game: game.name, gameFiles: game.files, rules, agents: new Map(identities) }];
  } catch {
    // A games.csv is complete without its run.json.
    return [];
  }
}

function mixedGameWarnings(runs: readonly RunFacts[]): string[] {
  for (const key of ['game', 'gameFiles', 'rules'] as const) {
    const other = runs.find((run) => !isDeepStrictEqual(run[key], runs[0][key]));
    if (other === undefined) continue;
    const games = `games (${quote(runs[0].game)} and ${quote(other.game)})`;
    const what = { game: games, gameFiles: "versions of the game's files", rules: 'rules' }[key];
    return [`${runs[0].path} and ${other.path} name different ${what}, yet their results are pooled here.`];
  }
  return [];
}

function mixedAgentWarnings(runs: readonly RunFacts[]): string[] {
  const names = new Set(runs.flatMap(({ agents }) => [...agents.keys()]));
  return [...names].flatMap((name) => {
    const [first, ...rest] = runs.filter(({ agents }) => agents.has(name));
    const other = rest.find(({ agents }) => !isDeepStrictEqual(agents.get(name), first.agents.get(name)));
    if (other === undefined) return [];
    return `${quote(name)} has another kind, options or files in ${other.path} than in ${first.path}, yet is rated as one agent.`;
  });
}

export function mixedRunWarnings(files: readonly string[]): string[] {
  const runs = files.flatMap(runBeside);
  return [...mixedGameWarnings(runs), ...mixedAgentWarnings(runs)];
}
