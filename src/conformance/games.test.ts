import { describe, test } from 'vitest';
// Built code: the engines run many times slower under vitest's module transform.
import { builtInGame, gameNames } from '../../dist/src/catalog.js';
import { gameChecks } from '../../dist/src/conformance/index.js';

for (const game of gameNames) {
  const checks = gameChecks(await builtInGame(game), { runs: 20 });
  describe(game, () => {
    for (const { name, run } of checks) test(name, run);
  });
}
