import { runExperiment } from 'deckhand';
import { expect, test } from 'vitest';
import { loadRunners } from '../../dist/src/cli/flags/command.js';
import { CALLS } from '../../dist/src/experiment/run-experiment.js';
import { at, refusal, results, root, shell, write } from '../test-harness.mjs';

write('trials/duel.yaml', '{game: kuhn-poker, agents: [greedy, random], games: 10, out: duel}');
const duel = (options) => runExperiment({ file: 'trials/duel.yaml', baseDir: root, workers: 1, ...options });

test('it knows every kind that `deckhand run` does, and takes the same one by default', async () => {
  const [library, command] = [CALLS, await loadRunners()].map((kinds) =>
    [...kinds.keys()].map(({ name }) => name),
  );
  expect(library.toSorted()).toEqual(command.toSorted());
  expect(library[0]).toBe(command[0]);
});

test('options replace those of the file, and the files are those of the command', {
  tags: 'slow',
}, async () => {
  expect(await duel({ games: 4 })).toMatchObject({
    kind: 'tournament',
    out: at('trials/duel'),
    result: { games: 4 },
  });
  await duel({ resume: true });
  await shell('deckhand run trials/duel.yaml --out by-command --workers 1 --no-report');
  expect(results('trials/duel')).toEqual(results('by-command'));
});

test("a budget replaces the file's, whatever its unit", { tags: 'slow' }, async () => {
  write('learn.yaml', '{kind: training, game: kuhn-poker, hours: 5, out: learnt}');
  expect(await duel({ file: 'learn.yaml', updates: 1 })).toMatchObject({
    kind: 'training',
    result: { updates: 1 },
  });
});

test.each([
  [{ file: undefined }, "name an experiment's file"],
  [{ file: 'absent.yaml' }, 'absent.yaml'],
  [{ gmaes: 1 }, 'Did you mean "games"?'],
  [{ updates: 1 }, 'does not apply to an experiment of the kind tournament'],
])('%j is refused', async (options, fault) => {
  expect(await refusal(duel(options))).toContain(fault);
});
