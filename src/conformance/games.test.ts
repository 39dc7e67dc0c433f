import { describe, test } from 'vitest';
// Built code: the engines run many times slower under vitest's module transform.
import { builtInGame, gameNames } from '../../dist/src/catalog.js';
import { gameChecks } from '../../dist/src/conformance/index.js';

for (const game of gameNames) {
  const definition = await builtInGame(game);
  describe(game, () => {
    for (const { name, run } of gameChecks(definition, { runs: 2 })) test(name, run);
  });
  describe(`${game}, at length`, { tags: 'slow' }, () => {
    for (const { name, run } of gameChecks(definition, { runs: 20 })) test(name, run);
  });
}
