/** An agent among a run's settings. */

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError, quote } from '../../core/errors.js';
import { type AgentSpec, parseAgentSpec } from '../../loading/agent-spec.js';
import { checkedBy, type Field, isMap, keyed, text, values } from './fields.js';
import { foldKey } from './source.js';

const AGENT = 'an agent such as plain-mcts:iterations=200';

const agentParts = {
  name: text('a name').optional().describe('Its name in the results.'),
  agent: text(AGENT).describe('A built-in agent, a .ts or .js file, or exec:COMMAND.'),
  options: values('{iterations: 200}').optional().describe('See `deckhand agents`.'),
};

/** YAML reads `exec: python3 bot.py` and `plain-mcts: c=1` as maps, for the space after the colon. */
function rejoined(given: unknown): unknown {
  const [[key, value] = ['', null], ...others] = isMap(given) ? Object.entries(given) : [];
  if (typeof value !== 'string' || others.length > 0 || Object.hasOwn(agentParts, foldKey(key))) return given;
  return /(^|=)exec$/.test(key) || /^[\w-]+=/.test(value) ? `${key}:${value}` : given;
}

const entries = z.preprocess(rejoined, z.union([text(AGENT), keyed(agentParts, AGENT)], AGENT));

/** A map becomes the text that the command line would take, which is what a run stores. */
function specOf(entry: z.output<typeof entries>): AgentSpec {
  if (typeof entry === 'string' && /^[\w-]+=(-?[\d.]+|true|false)$/.test(entry))
    throw new InputError(
      `${quote(entry)} is no agent. In [ ], put quotes round an agent that holds a comma.`,
    );
  if (typeof entry === 'string') return parseAgentSpec(entry);
  const base = parseAgentSpec(entry.agent);
  // Sorted, because a map's order means nothing, and the text may become the agent's name.
  const options = Object.entries(entry.options ?? {})
    .map(([name, value]) => [name, String(value).trim()])
    .sort();
  if (base.origin === 'exec' && options.length > 0)
    throw new InputError('an exec agent takes no options. Put its arguments in the command.');
  const joint = Object.keys(base.options).length > 0 ? ',' : ':';
  const tail = options.length > 0 ? joint + options.map((option) => option.join('=')).join(',') : '';
  const spec = parseAgentSpec(`${entry.name === undefined ? '' : `${entry.name}=`}${base.text}${tail}`);
  const meant = [base.target, { ...base.options, ...Object.fromEntries(options) }];
  if (isDeepStrictEqual([spec.target, spec.options], meant)) return spec;
  throw new InputError(`${quote(spec.text)} is ambiguous. Take "=" and "," out of its name and its values.`);
}

export const agentField = entries.transform(checkedBy((entry) => specOf(entry).text)) as Field<string>;
