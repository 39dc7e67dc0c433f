/** The folder of a study or a tuning. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import type { ParameterSet } from '../core/parameters.js';
import { writeJson, writeWhole } from '../io/write.js';
import { checkFolder, claimFolder, type Mode } from '../runs/directory.js';
import { FILES } from '../runs/files.js';
import {
  agentChanges,
  change,
  gameChanges,
  isIdentity,
  type Manifest,
  readRunFile,
  refuseChanges,
} from '../runs/manifest.js';
import { rounded } from '../stats/rounding.js';
import { readExecution, writeExecution } from '../tournament/timing.js';
import type { Evaluator } from './evaluator.js';

export interface BalanceManifest extends Pick<Manifest, 'format' | 'version' | 'game' | 'rules' | 'agents'> {
  readonly kind: 'balance' | 'tuning';
  /** All else that decides the results, as the library call takes it. */
  readonly settings: Readonly<Record<string, unknown>>;
}

export function readBalanceManifest(
  folder: string,
  kind: BalanceManifest['kind'],
): BalanceManifest | undefined {
  const manifest = readRunFile<BalanceManifest>(folder, kind);
  if (manifest === undefined) return undefined;
  if (manifest.settings && Array.isArray(manifest.agents) && manifest.agents.every(isIdentity))
    return manifest;
  throw new InputError(`${join(folder, FILES.run)} has lost its settings or its agents.`);
}

function settingChanges(was: BalanceManifest, now: BalanceManifest): string[] {
  return Object.keys(now.settings).flatMap((key) => {
    const [before, after] = [was.settings[key], now.settings[key]];
    // A study only appends. A tuning's budget decides its whole search.
    if (key !== 'games' || now.kind !== 'balance') return change(key, before, after);
    return Number(after) < Number(before) ? [`games was ${before} and can only grow`] : [];
  });
}

function checkResumable(
  folder: string,
  was: BalanceManifest,
  now: BalanceManifest,
  parameters: ParameterSet,
): void {
  refuseChanges(folder, [...change('game', was.game.name, now.game.name), ...settingChanges(was, now)]);
  refuseChanges(folder, [
    ...gameChanges(was, now, parameters),
    ...was.agents.flatMap((agent, index) => agentChanges(agent, now.agents[index] ?? agent)),
  ]);
}

export class BalanceFolder {
  readonly #began = performance.now();
  #earlierSeconds = 0;

  private constructor(
    private readonly path: string,
    private readonly evaluator: Evaluator,
    private readonly how: { readonly workers: number; readonly baseDir: string },
    private readonly unlock: () => void,
  ) {}

  static async lock(path: string, evaluator: Evaluator, how: BalanceFolder['how']): Promise<BalanceFolder> {
    return new BalanceFolder(path, evaluator, how, await claimFolder(path));
  }

  begin(manifest: BalanceManifest, mode: Mode, parameters: ParameterSet): void {
    const { path } = this;
    checkFolder(path, mode);
    const earlier = mode === 'resume' ? readBalanceManifest(path, manifest.kind) : undefined;
    if (earlier) checkResumable(path, earlier, manifest, parameters);
    if (earlier) this.evaluator.log.attach(join(path, FILES.gameLog));
    const kept: string[] = earlier ? [FILES.run, FILES.gameLog, FILES.execution] : [];
    // `run.json` goes last, so that no moment leaves games without the settings that made them.
    for (const name of Object.values(FILES).toReversed())
      if (!kept.includes(name)) rmSync(join(path, name), { force: true });
    writeJson(join(path, FILES.run), earlier ? { ...earlier, settings: manifest.settings } : manifest);
    if (!earlier) this.evaluator.log.attach(join(path, FILES.gameLog));
    this.#earlierSeconds = readExecution(path).seconds ?? 0;
    this.saveExecution();
  }

  saveExecution(): void {
    const seconds = rounded(this.#earlierSeconds + (performance.now() - this.#began) / 1000, 2);
    writeExecution(this.path, this.how, { seconds });
  }

  /** Writes the files in the order given. */
  finish(files: Readonly<Record<string, string>>): void {
    this.evaluator.log.flush();
    const forfeits = this.evaluator.forfeits().map(({ record }) => `${record}\n`);
    if (forfeits.length > 0) writeWhole(join(this.path, FILES.forfeits), forfeits.join(''));
    for (const [name, content] of Object.entries(files)) writeWhole(join(this.path, name), content);
  }

  close(): void {
    this.evaluator.log.close();
    this.unlock();
  }
}
