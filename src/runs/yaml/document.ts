/**
 * From YAML to plain data. Scalars stay the text that was typed, so that a name such as `1.10` survives,
 * and numbers and switches are read exactly as at the command line.
 */
import * as yaml from 'yaml';
import { quote } from '../../core/errors.js';
import type { Path, Source } from '../schema/source.js';

const MAX_DEPTH = 32;
const MAX_ALIASES = 1000;
const MAX_VALUES = 100_000;
const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels.`;

export type Data = string | null | Data[] | { [key: string]: Data };

const INDENTATION = 'Check the indentation, and put quotes round any text that holds ": ".';
const ADVICE: Partial<Record<yaml.ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'Write a path with / or in single quotes.',
  BAD_INDENT: 'Check the indentation, and that each bracket is closed.',
  BLOCK_AS_IMPLICIT_KEY: INDENTATION,
  MULTILINE_IMPLICIT_KEY: 'Write each setting as "key: value", with a space after the colon.',
  TAG_RESOLVE_FAILED: 'Put quotes round text that begins with "!".',
};

/** The parser keeps a stack of its own, so it can refuse a depth that would overflow the composer's. */
function* tokensOf(text: string, lines: yaml.LineCounter, source: Source): Generator<yaml.CST.Token> {
  const parser = new yaml.Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new yaml.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The document and the current scalar are on the stack too.
    if (parser.stack.length > MAX_DEPTH + 2) throw source.errorOnLine(lines.lineStarts.length, TOO_DEEP);
  }
  yield* parser.end();
}

function compose(text: string, lines: yaml.LineCounter, source: Source): yaml.Document.Parsed {
  const composer = new yaml.Composer({ uniqueKeys: false });
  const [document, ...others] = composer.compose(tokensOf(text, lines, source), true, text.length);
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const advice = ADVICE[problem.code] ?? 'Check the quotes, commas and indentation there.';
    const { line } = lines.linePos(problem.pos[0]);
    throw source.errorOnLine(line, `${problem.message.slice(0, 200)}. ${advice}`);
  }
  const second = others.find(({ contents }) => !(yaml.isScalar(contents) && contents.value === null));
  if (second === undefined) return document;
  const { line } = lines.linePos(second.range[0]);
  throw source.errorOnLine(line, 'a second document begins here. Give each experiment its own file.');
}

/** In one pass: `Alias.resolve` searches the whole document each time. */
function aliasTargets(document: yaml.Document): Map<yaml.Alias, yaml.Node | undefined> {
  const anchors = new Map<string, yaml.Node>();
  const targets = new Map<yaml.Alias, yaml.Node | undefined>();
  yaml.visit(document, {
    Node(_, node): void {
      if (yaml.isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

/** Also marks the line of every value in `source`. */
export function parseData(text: string, source: Source): Data {
  const lines = new yaml.LineCounter();
  const document = compose(text, lines, source);
  const targets = aliasTargets(document);
  const lineOf = (node: unknown): number => lines.linePos((node as yaml.Node | null)?.range?.[0] ?? 0).line;
  let aliases = 0;
  let values = 0;

  function readMap({ items }: yaml.YAMLMap, path: Path): Data {
    const entries = new Map<string, Data>();
    const merged: [string, Data][] = [];
    for (const { key, value } of items) {
      const line = lineOf(key);
      if (!yaml.isScalar(key)) throw source.errorOnLine(line, 'a key must be a plain name.');
      const name = String(key.source).trim();
      if (name === '<<') {
        // Of several merged maps, the first wins.
        const maps = [read(value, [...path, name])].flat().reverse();
        for (const map of maps) {
          if (map === null || typeof map !== 'object')
            throw source.errorOnLine(line, '"<<" takes an alias of a map, such as *defaults.');
          merged.push(...Object.entries(map));
        }
        continue;
      }
      if (entries.has(name)) {
        const first = source.lineOf([...path, name]);
        throw source.errorOnLine(line, `${quote(name)} is given twice, first on line ${first}. Keep one.`);
      }
      source.mark([...path, name], line);
      entries.set(name, read(value, [...path, name]));
    }
    return Object.fromEntries([...merged, ...entries]);
  }

  function read(node: unknown, path: Path): Data {
    const refuse = (message: string): Error => source.errorOnLine(lineOf(node), message);
    if (path.length > MAX_DEPTH) throw refuse(TOO_DEEP);
    if (++values > MAX_VALUES) throw refuse(`more than the limit of ${MAX_VALUES} values, aliases expanded.`);
    if (yaml.isAlias(node)) {
      if (++aliases > MAX_ALIASES) throw refuse(`more than the limit of ${MAX_ALIASES} uses of aliases.`);
      if (targets.get(node)) return read(targets.get(node), path);
      throw refuse(`the alias ${quote(`*${node.source}`)} has no anchor before it. If it is text, quote it.`);
    }
    if (yaml.isMap(node)) return readMap(node, path);
    if (yaml.isSeq(node)) {
      return node.items.map((item, index) => {
        source.mark([...path, index], lineOf(item));
        return read(item, [...path, index]);
      });
    }
    return yaml.isScalar(node) && node.value !== null ? String(node.source) : null;
  }

  return read(document.contents, []);
}
