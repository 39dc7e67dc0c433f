import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^deckhand\/agent$/, replacement: local('src/agent.ts') },
      // Worker threads run built code, so tests that start a pool import the built package.
      { find: /^deckhand$/, replacement: local('dist/src/index.js') },
    ],
  },
  test: {
    include: ['{src,agents}/**/*.test.ts'],
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    maxWorkers: 2,
  },
});
