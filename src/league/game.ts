/** A league's game: copying it at the start, and holding every later call to it. */

import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { type LoadedGame, openGame } from '../loading/game-source.js';
import { parseSettings } from '../runs/kind.js';
import { change, gameChanges, manifestOf } from '../runs/manifest.js';
import { copyInto, explicitRouteFrom, keptPaths } from './copies.js';
import { LEAGUE, type LeagueManifest } from './manifest.js';
import { bundledFiles, withNamedFiles } from './needed-files.js';
import { type LeagueRequest, SETTINGS } from './settings.js';

/** A league without agents. Only the game's copy is written. */
export async function newLeague(request: LeagueRequest): Promise<LeagueManifest> {
  const { out, baseDir, keep } = request;
  if (request.game === undefined || request.add.length === 0)
    throw new InputError(
      `there is no league in ${out}. To start one, name a game and agents: --game rising-seas --add random greedy`,
    );
  const { game, rules, ...numbers } = parseSettings(SETTINGS, request);
  const loaded = await openGame(game, rules, baseDir);
  const { bundle } = loaded.source;
  const gameCopy = { spec: game, baseDir: '.' };
  if (bundle) {
    const paths = [...(await withNamedFiles(bundledFiles(bundle), [])), ...keptPaths(keep, baseDir)];
    gameCopy.baseDir = copyInto(out, 'game', paths, baseDir);
    gameCopy.spec = explicitRouteFrom(baseDir, realpathSync(resolve(baseDir, game.trim())));
  }
  const copied = await openGame(gameCopy.spec, rules, resolve(out, gameCopy.baseDir)).catch(
    (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `${game} loads, but its copy in the league does not. Name the files that it needs with --keep. ${error.message}`,
      );
    },
  );
  const rewards = loaded.variant.game.rewards.kind;
  const manifest = manifestOf(LEAGUE, { ...copied, source: { ...copied.source, text: game } });
  return { ...manifest, gameCopy, rewards, ...numbers, anchor: null, agents: [], former: [] };
}

/** The league's own game, from its copy. */
export async function openLeagueGame(out: string, manifest: LeagueManifest): Promise<LoadedGame> {
  const { gameCopy, rules } = manifest;
  const game = await openGame(gameCopy.spec, rules, resolve(out, gameCopy.baseDir));
  const changes = gameChanges(manifest, manifestOf(LEAGUE, game), game.variant.definition.parameters);
  if (changes.length === 0) return game;
  throw new InputError(
    `${out} can play no more games: ${changes.join('; ')}. Undo that, or start another league.`,
  );
}

async function requestedGameChanges(manifest: LeagueManifest, request: LeagueRequest): Promise<string[]> {
  const { game, rules, out, baseDir } = request;
  if (game === undefined && rules === undefined) return [];
  const [text, start] =
    game === undefined ? [manifest.gameCopy.spec, resolve(out, manifest.gameCopy.baseDir)] : [game, baseDir];
  const { name, parameters } = (await openGame(text, {}, start)).variant.definition;
  if (name !== manifest.game.name) return change('the game', manifest.game.name, name);
  const now = manifestOf(LEAGUE, await openGame(text, { ...manifest.rules, ...rules }, start));
  // A built-in game has no files that could differ.
  const isOtherKind = Object.keys(manifest.game.files).length === 0 && Object.keys(now.game.files).length > 0;
  return isOtherKind ? change('the game', manifest.game.spec, text) : gameChanges(manifest, now, parameters);
}

/** Refuses a call whose games would not compare with those that the league has. */
export async function checkSameSettings(manifest: LeagueManifest, request: LeagueRequest): Promise<void> {
  const changes = [
    ...(await requestedGameChanges(manifest, request)),
    ...change('the seed', manifest.seed, request.seed ?? manifest.seed),
    ...change('move-timeout', manifest.moveTimeout, request.moveTimeout ?? manifest.moveTimeout),
  ];
  if (changes.length > 0)
    throw new InputError(
      `the league in ${request.out} keeps the game and settings that it began with, but ${changes.join('; ')}. Leave that flag out, or start another league.`,
    );
}
