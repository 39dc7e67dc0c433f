import { expect, test } from 'vitest';
import { InputError } from '../../core/errors.js';
import { splitCommand } from './command.js';

test.each([
  ['  python3   bot.py ', ['python3', 'bot.py']],
  [`run "my bot.py" 'a "b"' c\\ d "" é`, ['run', 'my bot.py', 'a "b"', 'c d', '', 'é']],
  [`run $HOME "$HOME" '$HOME' "\\$HOME" \\$x $\{ $'a'`, ['run', ...Array(4).fill('$HOME'), '$x', '${', '$a']],
  ['run *.py a? #1 a#b "#" ~ `id`', ['run', '*.py', 'a?', '#1', 'a#b', '#', '~', '`id`']],
  [`sh -c 'a | b && c > d' "it's" \\"`, ['sh', '-c', 'a | b && c > d', "it's", '"']],
])('splits %s', (text, words) => {
  expect(splitCommand(text, 'linux')).toEqual(words);
});

test('backslashes survive on Windows', () => {
  const words = splitCommand(String.raw`C:\py\python.exe "C:\my bots\" \\host\c$\a.py 'a\b' dir\ x`, 'win32');
  expect(words).toEqual(['C:\\py\\python.exe', 'C:\\my bots\\', '\\\\host\\c$\\a.py', 'a\\b', 'dir\\', 'x']);
});

test.each([
  ...['a | b', 'a && b', 'a>log', 'a; b', 'a $(b)'].map((text) => [text, 'sh -c']),
  ['a "b', 'Close it'],
  ["a it's", 'Close it'],
  ['a\0', 'NUL'],
  [' ', 'needs a command'],
  ['""', 'needs a command'],
])('refuses %j', (text, advice) => {
  expect(() => splitCommand(text, 'linux')).toThrow(InputError);
  expect(() => splitCommand(text, 'linux')).toThrow(advice);
});
