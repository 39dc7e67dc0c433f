/** Which model suits a game under its rules. */
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { LoadContext } from '../core/agent.js';
import { InputError, quote } from '../core/errors.js';
import { type Features, featuresOf, featureVersions } from '../core/features.js';
import { packagePath } from '../core/packages.js';
import type { Values } from '../core/parameters.js';
import { type Model, readModel } from './model.js';

/** What a model must fit. */
export type ModelContext = Pick<LoadContext, 'game' | 'gameName' | 'gameVersion' | 'rules' | 'warn'>;

/** A rule that is newer than the model was off in its training. */
function changedRules(trained: Values, rules: Values): string[] {
  return Object.keys(rules).filter((rule) => (rule in trained ? trained[rule] !== rules[rule] : rules[rule]));
}

/** The folders of the shipped models, by name. */
export function shippedModels(): string[] {
  const root = packagePath('agents', 'models');
  return readdirSync(root)
    .sort()
    .map((name) => join(root, name));
}

/**
 * The folder of the shipped model that was trained on the most similar rules. A rule that is on for one and
 * off for the other outweighs all that only differ in size.
 */
export function shippedModel(gameName: string, rules: Values): string {
  const distance = (folder: string): number => {
    const trained = readModel(folder).facts?.rules ?? {};
    return changedRules(trained, rules).reduce(
      (sum, rule) => sum + (!trained[rule] === !rules[rule] ? 1 : Object.keys(rules).length),
      0,
    );
  };
  const [nearest] = shippedModels()
    .filter((folder) => basename(folder).split('+')[0] === gameName)
    .sort((one, other) => distance(one) - distance(other));
  if (nearest) return nearest;
  throw new InputError(
    `no model is shipped for ${gameName}. Make one with \`deckhand train\`, and name its folder.`,
  );
}

/** Returns the features that a model reads. Refuses one that would misread the game, and warns of other rules. */
export function fitModel(
  { facts, architecture, isAltered }: Model,
  name: string,
  context: ModelContext,
): Features {
  const { game, gameName, gameVersion, rules } = context;
  const refuse = (reason: string): never => {
    throw new InputError(`${name} ${reason}.`);
  };
  const sizes = ({ positionSize, moveSize }: Pick<Features, 'positionSize' | 'moveSize'>): string =>
    `positionSize=${positionSize} and moveSize=${moveSize}`;
  featuresOf(game, gameName);
  if (facts && facts.game !== gameName) refuse(`was trained for ${quote(facts.game)}, not for ${gameName}`);
  if (facts && facts.gameVersion !== gameVersion)
    refuse(`is for version ${facts.gameVersion} of ${gameName}, which is now at ${gameVersion}. Train again`);
  const offered = featureVersions(game).filter(({ version }) => !facts || version === facts.featureVersion);
  if (offered.length === 0)
    refuse(
      `reads version ${facts?.featureVersion} of the features, which ${gameName} does not offer. Train again`,
    );
  const features =
    offered.findLast((each) => sizes(each) === sizes(architecture)) ??
    refuse(
      `has ${sizes(architecture)}, and under these rules the game has ${offered.map(sizes).join(', or ')}`,
    );
  if (isAltered)
    context.warn(`${name} may be damaged: its weights no longer match the checksum in their file's name.`);
  const changed = facts ? changedRules(facts.rules, rules) : [];
  const list = (values: Values): string =>
    changed.map((rule) => (rule in values ? `${rule}=${values[rule]}` : `no ${rule}`)).join(', ');
  if (facts && changed.length > 0)
    context.warn(
      `${name} was trained with ${list(facts.rules)}, not ${list(rules)}, and may play weakly. Fine-tune it with \`deckhand train --from\`.`,
    );
  return features;
}
