import { expect, test } from 'vitest';
import { parseAgentSpec } from './agent-spec.js';

test.each([
  [' greedy ', 'greedy', 'built-in', 'greedy', {}],
  ['plain-mcts:c=1', 'plain-mcts:c=1', 'built-in', 'plain-mcts', { c: '1' }],
  ['deep=plain-mcts:iterations=9, c=2,', 'deep', 'built-in', 'plain-mcts', { iterations: '9', c: '2' }],
  ['./bot.ts:rival=greedy', './bot.ts:rival=greedy', 'module', './bot.ts', { rival: 'greedy' }],
  ['new=bots/a b.cjs:weights=1,2,x=a.js', 'new', 'module', 'bots/a b.cjs', { weights: '1,2', x: 'a.js' }],
  ['./lr=3/bot.mjs', './lr=3/bot.mjs', 'module', './lr=3/bot.mjs', {}],
  ['w=C:\\bots\\bot.ts:n=1', 'w', 'module', 'C:\\bots\\bot.ts', { n: '1' }],
  ['py=exec:python3 bot.py --x=greedy', 'py', 'exec', 'python3 bot.py --x=greedy', {}],
  ['exec:node bot.js', 'exec:node bot.js', 'exec', 'node bot.js', {}],
  ['=1+1=random', '=1+1', 'built-in', 'random', {}],
  ['v2: "bold", é=random', 'v2: "bold", é', 'built-in', 'random', {}],
])('reads %s', (text, name, origin, target, options) => {
  expect(parseAgentSpec(text)).toEqual({ text: text.trim(), name, origin, target, options });
});

test.each([
  ['a=gredy', 'Did you mean "greedy"?'],
  ['plain-mtcs:rollout=greedy', 'unknown agent: "plain-mtcs"'],
  ['a=plain-mtcs:c=1,rollout=greedy', 'unknown agent: "plain-mtcs"'],
  ['./bot.py:rival=random', '"./bot.py" is not a .ts or .js module'],
  ['=greedy', 'has no label'],
  ['plain-mcts:500', 'must be written NAME=VALUE'],
  ['plain-mcts:c=1,c=2', 'given twice'],
  ['a\nb=greedy', 'must be one line'],
  [`${'a'.repeat(4096)}=greedy`, 'at most 4096 characters'],
])('refuses bad spec %#', (text, message) => {
  expect(() => parseAgentSpec(text)).toThrow(message);
});
