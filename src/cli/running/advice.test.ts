import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellWord } from '../../io/shell.js';
import { TINY_FLAGS } from '../../learn/test-kit.mjs';
import { play, read, resume, shell, write } from '../../test-harness.mjs';
import { errorLine, withAdvice } from './advice.js';

// It fails, with what it was given, unless that is nothing.
const ECHO = `export default {
  options: { say: { type: 'text', default: '' }, n: { type: 'integer', default: 0 } },
  create: ({ options }) => ({
    chooseMove(view) { if (options.say) throw new Error(options.say); return view.legalMoves[0]; },
  }),
};`;
for (const folder of ['runs/lr=0.1', 'runs/lr=0.2', '-odd place']) write(`${folder}/bot.js`, ECHO);

test('any word of a printed command reaches the program as it was', () => {
  const unit = fc.oneof(
    fc.constantFrom(...' \'"\\$`!*~#\n\t\u2028', 'a:b@c'),
    fc.string({ unit: 'grapheme' }),
  );
  const words = fc.sample(fc.string({ unit, maxLength: 5 }), { seed: 1, numRuns: 300 });
  const line = errorLine(
    withAdvice(new Error('failed.'), `printf '%s\\0' ${words.map(shellWord).join(' ')}`),
  );
  expect(line).not.toMatch(/\p{Cc}/u);
  const { stdout } = spawnSync('bash', ['-c', line.replace('deckhand: failed. ', '')], { encoding: 'utf8' });
  expect(stdout.split('\0').slice(0, -1)).toEqual(words);
});

test('the agent that a training prints plays, whatever its folder is called', { tags: 'slow' }, async () => {
  const trained = await shell(
    `deckhand train --game kuhn-poker --updates 1 --out 'lr=0.1,seed=2' ${TINY_FLAGS}`,
  );
  const [, agent] = /Play it as: (.*)/.exec(trained.stdout);
  const { status, stdout } = await shell(
    `deckhand tournament --game kuhn-poker --agents ${agent} random --games 4 --workers 1 --json --no-report`,
  );
  expect(status).toBe(0);
  const [{ options }] = JSON.parse(read(JSON.parse(stdout).out, 'run.json')).agents;
  expect(options.model).toMatch(/lr=0\.1,seed=2.best$/);
});

test('modules in folders named like options play, and resume', async () => {
  const agents = ['runs/lr=0.1/bot.js', 'runs/lr=0.2/bot.js:n=1'];
  const { out } = await play({ game: 'kuhn-poker', agents, games: 2 });
  const { standings } = await resume(out, { games: 4 });
  expect(standings.map(({ agent, games }) => [agent, games]).sort()).toEqual(agents.map((name) => [name, 4]));
});

test("a file's options arrive whole, and the command that shows their failure can be pasted", {
  tags: 'slow',
}, async () => {
  const say = ` it's "a,n=2"  x:y@z \\ $HOME\n=greedy: `;
  const agent = { name: '-a=greedy:b', agent: 'bot.js', options: { say } };
  write('-odd place/trial.yaml', JSON.stringify({ game: 'kuhn-poker', agents: [agent, 'random'], games: 2 }));
  const { status, stderr } = await shell(
    `deckhand run './-odd place/trial.yaml' --workers 1 '--out=-odd place/-o'`,
  );
  expect(status).toBe(2);
  expect(JSON.parse(read('-odd place/-o/run.json')).agents[0]).toMatchObject({
    name: agent.name,
    options: { say, n: 0 },
  });
  const again = await shell(/To see it again: (.*)/.exec(stderr)[1]);
  expect([again.status, again.stdout]).toEqual([0, expect.stringContaining('The same fault again')]);
});
