/** What running a study and running a tuning have in common. */

import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { createVariant, type Variant } from '../core/game.js';
import type { Values } from '../core/parameters.js';
import { counted } from '../core/words.js';
import { findGame, loadGame } from '../loading/game-source.js';
import { checkFolder } from '../runs/directory.js';
import { RUN_FORMAT } from '../runs/manifest.js';
import { inherit, modeOf } from '../runs/resume.js';
import { readNumber } from '../runs/settings.js';
import { identifyGame } from '../tournament/prepare.js';
import { earlierBaseDir } from '../tournament/timing.js';
import type { TournamentOptions } from '../tournament/tournament.js';
import { openExecutor } from '../workers/executor.js';
import { AgentRegistry } from './agent-registry.js';
import { Evaluator } from './evaluator.js';
import { BalanceFolder, type BalanceManifest, readBalanceManifest } from './folder.js';
import type { Skipped } from './results.js';

/** Every game is kept in memory, so that any two variants can be compared deal by deal. */
export const MAX_GAMES = 2_000_000;

export const SHARED_KEYS = [
  ...(['game', 'rules', 'seed', 'moveTimeout'] as const),
  ...(['out', 'resume', 'overwrite', 'workers', 'baseDir', 'signal', 'onProgress'] as const),
  ...(['redis', 'onNotice'] as const),
];

export type SharedOptions = Pick<TournamentOptions, (typeof SHARED_KEYS)[number]>;

export interface BalanceContext {
  readonly evaluator: Evaluator;
  readonly registry: AgentRegistry;
  /** The rules to start from. */
  readonly base: Variant;
  readonly seed: number;
}

/** A run whose input has been checked, and that has written nothing yet. */
export interface Undertaking<Result> {
  readonly settings: BalanceManifest['settings'];
  run(): Promise<Result>;
  /** The contents of its result files, by name. */
  files(result: Result): Record<string, string>;
}

function withEarlierSettings<Options extends SharedOptions>(
  kind: BalanceManifest['kind'],
  options: Options,
  out: string,
): Options {
  const manifest = readBalanceManifest(out, kind);
  const baseDir = options.game === undefined ? earlierBaseDir(out) : undefined;
  const earlier = manifest && {
    ...manifest.settings,
    game: manifest.game.spec,
    rules: manifest.rules,
    baseDir,
  };
  return inherit(options, out, earlier as Partial<Options> | undefined);
}

export async function runEvaluated<Options extends SharedOptions, Result>(
  kind: BalanceManifest['kind'],
  given: Options,
  prepare: (options: Options, context: BalanceContext) => Promise<Undertaking<Result>>,
): Promise<Result> {
  const { out } = given;
  const mode = modeOf(given);
  const options = out !== undefined && mode === 'resume' ? withEarlierSettings(kind, given, out) : given;
  if (typeof options.game !== 'string') throw new InputError('name a game, such as: --game rising-seas');
  const [seed, moveTimeout, workers] = (['seed', 'moveTimeout', 'workers'] as const).map((name) =>
    readNumber(name, options[name]),
  );
  const baseDir = resolve(options.baseDir ?? '.');
  const source = await findGame(options.game, baseDir);
  const base = createVariant(await loadGame(source), options.rules);
  if (out !== undefined) checkFolder(out, mode);
  const executor = await openExecutor(options, workers);
  let folder: BalanceFolder | undefined;
  try {
    const evaluator = new Evaluator(executor, source, moveTimeout, options);
    const registry = new AgentRegistry(evaluator, base, baseDir);
    const undertaking = await prepare(options, { evaluator, registry, base, seed });
    const settings = { ...undertaking.settings, seed, moveTimeout };
    folder = out === undefined ? undefined : await BalanceFolder.lock(out, evaluator, { workers, baseDir });
    const manifest = {
      format: RUN_FORMAT,
      kind,
      ...identifyGame(source, base),
      agents: registry.identities,
      settings,
    };
    folder?.begin(manifest, mode, base.definition.parameters);
    const result = await undertaking.run().finally(() => folder?.saveExecution());
    folder?.finish(undertaking.files(result));
    return result;
  } finally {
    folder?.close();
    await executor.close();
  }
}

/** Runs `attempt`, and lists the values as skipped if they turn out to be bad input. */
export async function unlessRefused<T>(
  values: Values,
  skipped: Skipped[],
  attempt: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    skipped.push({ values, reason: error.message });
    return undefined;
  }
}

export function forfeitWarnings(evaluator: Evaluator, fate: string): string[] {
  const forfeits = evaluator.forfeits();
  if (forfeits.length === 0) return [];
  const games = counted(forfeits.length, 'game was', 'games were');
  return [`${games} forfeited and ${fate}. The first: ${forfeits[0].cause}`];
}
