import { agentNames } from '../catalog.js';
import { InputError, quote, unknownName } from '../core/errors.js';
import { parseAssignments } from '../core/parameters.js';

const MAX_SPEC_LENGTH = 4096;

/** An agent as the user wrote it: `[label=]kind[:option=value,…]`. */
export interface AgentSpec {
  readonly text: string;
  /** The label, or without one the whole text. */
  readonly name: string;
  readonly origin: 'built-in' | 'module' | 'exec';
  /** A built-in agent's name, a module's path, or a command. */
  readonly target: string;
  readonly options: Readonly<Record<string, string>>;
}

const WITH_OPTION = /^[\w./\\~-]+:[\w-]+=/;

type Kind = Pick<AgentSpec, 'origin' | 'target'> & { readonly options: string };

function readKind(text: string): Kind | undefined {
  if (text.startsWith('exec:')) return { origin: 'exec', target: text.slice('exec:'.length), options: '' };
  const [, word, options = ''] = /^([\w-]+)(?::(.*))?$/.exec(text) ?? [];
  if (agentNames.includes(word)) return { origin: 'built-in', target: word, options };
  // A path may hold an `=` only where it cannot be taken for a label.
  const module = /^((?:\.{0,2}[\\/].*?|[^=]+?)\.[cm]?[jt]s)(?::(.*))?$/.exec(text);
  return module ? { origin: 'module', target: module[1], options: module[2] ?? '' } : undefined;
}

function unknownKind(text: string): InputError {
  const kind = text.split(':')[0].split('=').at(-1) ?? '';
  if (agentNames.includes(kind)) return new InputError(`agent ${quote(text)} has no label before its "=".`);
  if (!/[\\/.]/.test(kind)) return unknownName('agent', kind, agentNames);
  return new InputError(
    `agent ${quote(kind)} is not a .ts or .js module. Run any other program as "exec:COMMAND".`,
  );
}

export function parseAgentSpec(typed: string): AgentSpec {
  const text = typed.trim();
  if (text.length > MAX_SPEC_LENGTH || /\p{Cc}/u.test(text)) {
    throw new InputError(`agent ${quote(text)} must be one line of at most ${MAX_SPEC_LENGTH} characters.`);
  }
  // A label may hold any character, so it ends at the first `=` that a kind follows.
  const starts = [0, ...[...text.matchAll(/(?<=.)=/g)].map(({ index }) => index + 1)];
  for (const start of starts) {
    const rest = text.slice(start).trim();
    const kind = readKind(rest);
    // In `mtcs:rollout=greedy`, a misspelt kind must not pass for a label of greedy.
    if (kind === undefined && WITH_OPTION.test(rest)) throw unknownKind(rest);
    if (kind === undefined) continue;
    const name = start === 0 ? text : text.slice(0, start - 1).trim();
    // A comma that no `name=` follows belongs to the value.
    const assignments = kind.options.split(/,(?=\s*(?:[\w-]+\s*=|$))/).filter((part) => part.trim() !== '');
    return { ...kind, text, name, options: parseAssignments(assignments, `in agent ${quote(name)}, option`) };
  }
  throw unknownKind(text);
}
