import fc from 'fast-check';
import { expect, test } from 'vitest';
import { root, write } from '../test-harness.mjs';
import { agentText, locateModule, parseAgentSpec, resolveOptions } from './agent-spec.js';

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
  // In the plain form, quotes and braces are text.
  ['"a"=./bot.ts:say="hi"', '"a"', 'module', './bot.ts', { say: '"hi"' }],
  ['q=./bot.ts:a="x,b=y",c={"d":1}', 'q', 'module', './bot.ts', { a: '"x', b: 'y"', c: '{"d":1}' }],
  ['"x=./bot.ts:a=b.js"', '"x', 'module', './bot.ts', { a: 'b.js"' }],
  ['p=policy:{"model": "lr=0.1,seed=2/best"}', 'p', 'built-in', 'policy', { model: 'lr=0.1,seed=2/best' }],
  ['q=./bot.ts:{"a":" \\n","n":2,"b":true}', 'q', 'module', './bot.ts', { a: ' \n', n: '2', b: 'true' }],
  ['"C:\\\\lr=1\\\\bot.js"', '"C:\\\\lr=1\\\\bot.js"', 'module', 'C:\\lr=1\\bot.js', {}],
  ['new = "lr=1/bot.js":n=1', 'new', 'module', 'lr=1/bot.js', { n: '1' }],
  ['"exec:a"="greedy"', 'exec:a', 'built-in', 'greedy', {}],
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
  ['policy:{model: best}', 'is not JSON'],
  ['policy:{"model":["best"]}', '"model" must be a number, true or false, or text'],
  ['"C:\\lr=1\\q.js"', 'double each backslash'],
  ['"gredy"', 'Did you mean "greedy"?'],
  ['"a\\nb"="greedy"', 'must be one line'],
  ['"exec:bot":a=1', 'takes no options'],
  ['a\nb=greedy', 'must be one line'],
  [`${'a'.repeat(4096)}=greedy`, 'at most 4096 characters'],
])('refuses bad spec %#', (text, message) => {
  expect(() => parseAgentSpec(text)).toThrow(message);
});

test.each([
  [{ target: 'mcts', options: { c: '1', x: '1,2' } }, 'mcts:c=1,x=1,2'],
  [{ target: 'policy', options: { model: 'a,b=c' } }, 'policy:{"model":"a,b=c"}'],
  [{ target: 'greedy', label: 'exec:a', options: {} }, '"exec:a"="greedy"'],
])('quotes no more than it must: %j', (parts, text) => {
  expect(agentText({ origin: 'built-in', ...parts })).toBe(text);
});

test('any label, path, command and options read back as they were written', () => {
  const syntax = fc.constantFrom(
    ...'=,:"\'\\{} /.\n\u2028\x7f',
    '.js',
    '.js:',
    '=greedy:',
    '=exec:',
    './',
    ',a=',
  );
  const text = fc.string({ unit: fc.oneof(syntax, syntax, fc.string({ unit: 'binary', maxLength: 1 })) });
  const options = fc.dictionary(fc.oneof(fc.constantFrom('a', 'b'), text), text, { maxKeys: 3 });
  const kind = fc.oneof(
    fc.record({ origin: fc.constant('built-in'), target: fc.constantFrom('greedy', 'policy'), options }),
    fc.record({ origin: fc.constant('module'), target: text.map((path) => `${path || 'a'}.ts`), options }),
    fc.record({ origin: fc.constant('exec'), target: text, options: fc.constant({}) }),
  );
  const label = text.map((name) => name.replace(/\p{Cc}/gu, '').trim() || undefined);
  const property = fc.property(kind, fc.oneof(fc.constant(undefined), label), (parts, name) => {
    const written = agentText({ ...parts, label: name });
    expect(parseAgentSpec(written)).toEqual({ ...parts, text: written, name: name ?? written });
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  ['runs/lr=0.1/bot.js', 'runs/lr=0.1/bot.js', 'runs/lr=0.1/bot.js'],
  ['new=runs/lr=0.1/bot.js:n=1', 'new', 'runs/lr=0.1/bot.js'],
  ['lr=1,seed=2/bot.js', 'lr=1,seed=2/bot.js', 'lr=1,seed=2/bot.js'],
  ['both=1/bot.js', 'both', '1/bot.js'],
  ['neither=2/bot.js', 'neither', '2/bot.js'],
])('a label is part of the path only if that alone finds the module: %s', (text, name, target) => {
  for (const folder of ['runs/lr=0.1', 'lr=1,seed=2', 'both=1', '1']) write(`${folder}/bot.js`, '');
  expect(locateModule(parseAgentSpec(text), root)).toMatchObject({ text, name, target });
});

test('an unknown option that may be the rest of a path comes with advice', () => {
  const parameters = { model: { type: 'file', default: '' }, c: { type: 'number', default: 1 } } as const;
  const resolving = (text) => () => resolveOptions(parseAgentSpec(text), parameters);
  expect(resolving('policy:model=lr=0.1,seed=2/best')).toThrow('as JSON: {"model":"…"}.');
  expect(resolving('policy:c=1,seed=2')).toThrow(/Valid: model, c\.$/);
});
