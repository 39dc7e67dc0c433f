// A built package's exports, as a line for each member of each type. Types that are not exported are spelt out,
// so they may be renamed, and an addition only adds lines.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { API, SymbolFlags } from 'typescript/sync';

/** Users write values of these, so a new member must be optional. */
const WRITTEN_BY_USERS =
  /^(\w+(Options|Definition)|Agent|Game|PlainGame|Features|Strategy|Events|MoveOpinion)$/;
const isOptional = (symbol) => Boolean(symbol.flags & SymbolFlags.Optional);
const isFromLibrary = (symbol) => symbol?.declarations.some(({ path }) => /lib\.[\w.]+\.d\.ts$/.test(path));

class Lister {
  lines = [];

  /** A type in `names` is listed once, and elsewhere goes by its name. */
  constructor(checker, names) {
    this.checker = checker;
    this.names = names;
  }

  add(path, type, enclosing = []) {
    const members = type.isUnionType() ? type.getTypes() : [type];
    const forms = members.flatMap((member) => {
      if (!member.isStringLiteralType()) return this.#form(path, member, enclosing);
      this.lines.push(`${path} = ${JSON.stringify(member.value)}`);
      return [];
    });
    if (forms.length > 0) this.lines.push(`${path}: ${[...new Set(forms)].sort().join(' | ')}`);
  }

  #form(path, type, enclosing) {
    const { checker } = this;
    if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type);
    if (enclosing.includes(type.id)) return 'itself';
    const inside = [...enclosing, type.id];
    const [symbol, alias] = [type.getSymbol(), type.getAliasSymbol()];
    const known = enclosing.length > 0 && [alias, symbol].find((each) => this.names.has(each?.name));
    if (known || checker.isTupleType(type) || (isFromLibrary(symbol) && !symbol.name.startsWith('__'))) {
      const parts = type.isTypeReference() ? checker.getTypeArguments(type) : [];
      for (const [at, part] of parts.entries()) this.add(`${path}<${at}>`, part, inside);
      return (known || symbol)?.name ?? 'tuple';
    }
    if (type.isIntersectionType() && type.getTypes().some((part) => part.getSymbol()?.name.endsWith('Array')))
      return checker.typeToString(type);
    return this.#object(path, type, inside);
  }

  #object(path, type, inside) {
    const { checker } = this;
    for (const property of type.getProperties().filter(({ name }) => !/^(#|__|prototype$)/.test(name))) {
      const place = `${path}.${property.name}${isOptional(property) ? '?' : ''}`;
      this.add(place, checker.getTypeOfSymbol(property), inside);
    }
    for (const { valueType } of type.getIndexInfos()) this.add(`${path}[key]`, valueType, inside);
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    for (const signature of signatures) {
      const parameters = signature.getParameters();
      for (const [at, parameter] of parameters.entries())
        this.add(`${path}(${at})`, checker.getTypeOfSymbol(parameter), inside);
      const needed = parameters.filter((each) => !each.valueDeclaration?.resolve().questionToken);
      this.lines.push(`${path} needs ${needed.length} arguments`);
      this.add(`${path}()`, signature.getReturnType(), inside);
    }
    return signatures.length > 0 ? 'function' : 'object';
  }
}

/** `released` is the release's list. Only the types that it exports go by their names. */
export function listExports(root, released) {
  const entries = Object.entries(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).exports)
    .filter(([, { types }]) => types)
    .map(([entry, { types }]) => [posix.join('deckhand', entry), join(root, types)]);
  const api = new API({ cwd: root });
  try {
    const program = api.createProgram(
      entries.map(([, file]) => file),
      api.parseCommandLine('--strict --module nodenext --target es2023'.split(' ')).options,
    );
    const { checker } = program.getProject();
    const exported = entries.flatMap(([entry, file]) =>
      checker.getExportsOfModule(checker.getSymbolOfSourceFile(file)).map((symbol) => ({ entry, symbol })),
    );
    const lines = exported.map(({ entry, symbol }) => `${entry} exports ${symbol.name}`);
    const names = new Set((released ?? lines).flatMap((line) => / exports (\w+)$/.exec(line)?.[1] ?? []));
    const lister = new Lister(checker, names);
    for (const { symbol } of exported) {
      const target = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      if (target.flags & SymbolFlags.Value) lister.add(symbol.name, checker.getTypeOfSymbol(target));
      if (!(target.flags & SymbolFlags.Type)) continue;
      const type = checker.getDeclaredTypeOfSymbol(target);
      lister.add(`type ${symbol.name}`, type);
      if (!WRITTEN_BY_USERS.test(symbol.name)) continue;
      const needed = type.getProperties().filter((property) => !isOptional(property));
      lines.push(`type ${symbol.name} needs {${needed.map(({ name }) => name).sort()}}`);
    }
    return [...lines, ...lister.lines];
  } finally {
    api.close();
  }
}
