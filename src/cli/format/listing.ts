// What `games` and `agents` share: a name, a summary and a table of parameters.
import { describeRange, type Parameter, type ParameterSet } from '../../core/parameters.js';
import { table } from './output.js';

const WIDTH = 100;
const RANGE_WIDTH = 28;
const NARROWEST_SUMMARY = 24;

function wrap(text: string, width: number): string {
  return text.replace(new RegExp(`(.{1,${width}}|\\S+)(?: +|$)`, 'g'), '$1\n').trimEnd();
}

/** Shorter than `describeRange` where a range has both ends. */
function rangeOf(parameter: Parameter): string {
  const words = describeRange(parameter);
  if (!('min' in parameter && 'max' in parameter)) return words;
  const fractional = parameter.type === 'number' && !parameter.step;
  return words.replace(/^.*? from /, fractional ? 'any number, ' : '');
}

/** `kind` heads the column of names: "rule" or "option". */
export function listing(name: string, summary: string, kind: string, parameters: ParameterSet): string {
  const lines = [name, ...(summary ? [wrap(summary, WIDTH - 2).replace(/^/gm, '  ')] : [])];
  const entries = Object.entries(parameters);
  if (entries.length === 0) return [...lines, `  No ${kind}s.`].join('\n');
  const head = [kind, 'default', 'range'];
  const rows = entries.map(([key, parameter]) => [
    key,
    String(parameter.default) || '(none)',
    wrap(rangeOf(parameter), RANGE_WIDTH),
  ]);
  const widths = head.map((title, column) =>
    Math.max(title.length, ...rows.flatMap((row) => row[column].split('\n').map((line) => line.length))),
  );
  const left = widths.reduce((room, width) => room - width - 2, WIDTH - 2);
  for (const [index, [, parameter]] of entries.entries())
    rows[index].push(wrap(parameter.summary ?? '', Math.max(NARROWEST_SUMMARY, left)));
  return [...lines, '', table([...head, 'meaning'], rows, 'llll')].join('\n');
}
