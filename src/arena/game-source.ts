import { builtInGame } from '../catalog.js';
import { createVariant, type GameDefinition, type Variant } from '../core/game.js';
import type { Values } from '../core/parameters.js';

/** Enough to load a game on any thread. */
export interface GameSource {
  /** As the user wrote it. */
  readonly text: string;
}

export interface VariantSource extends GameSource {
  readonly rules: Values;
}

export async function findGame(text: string, _baseDir: string): Promise<GameSource> {
  return { text };
}

export function loadGame({ text }: GameSource): Promise<GameDefinition> {
  return builtInGame(text);
}

export async function loadVariant(source: VariantSource): Promise<Variant> {
  return createVariant(await loadGame(source), source.rules);
}
