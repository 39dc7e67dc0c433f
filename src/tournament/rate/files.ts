import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readVersioned } from '../../io/read.js';
import { FILES } from '../../runs/files.js';
import { RUN_FORMAT } from '../../runs/manifest.js';

/** The files that a path stands for: itself, a run's games.csv, or those of a league's pairings. */
export function gamesFilesOf(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  const own = join(path, FILES.games);
  if (existsSync(own)) return [own];
  const { pairings } = readVersioned<{ pairings?: unknown }>(join(path, FILES.run), RUN_FORMAT) ?? {};
  if (!Array.isArray(pairings)) return [own];
  return pairings.map((folder) => join(path, String(folder), FILES.games)).filter((file) => existsSync(file));
}
