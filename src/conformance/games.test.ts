import { describe, test } from 'vitest';
// Built code: the engines run many times slower under vitest's module transform.
import { builtInGame, gameNames } from '../../dist/src/catalog.js';
import { gameChecks } from '../../dist/src/conformance/index.js';
import { createVariant } from '../../dist/src/core/game.js';

for (const game of gameNames) {
  const definition = await builtInGame(game);
  const isPlain = createVariant(definition).game.hasChance;
  describe(game, () => {
    for (const { name, run } of gameChecks(definition, { runs: isPlain ? 1 : 2 })) test(name, run);
  });
  describe(`${game}, at length`, { tags: 'slow' }, () => {
    for (const { name, run } of gameChecks(definition, { runs: isPlain ? 8 : 20 })) test(name, run);
  });
}
