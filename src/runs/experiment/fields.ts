/**
 * The parts that experiments' schemas are made of. Each takes its value as people type it, shows editors
 * the plain form, and has for its error the words that follow "must be".
 */
import { z } from 'zod';
import { quote, unknownName } from '../../core/errors.js';
import { describeRange, type Parameter, readValue } from '../../core/parameters.js';
import { foldKey, type Path, type Source } from './source.js';

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function typed<T>(parameter: Parameter, schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((given) => {
    try {
      return readValue(parameter, given, '');
    } catch {
      return given;
    }
  }, schema);
}

export function number(parameter: Extract<Parameter, { type: 'integer' | 'number' }>): z.ZodType<number> {
  const { type, min, max } = parameter;
  let schema = (type === 'integer' ? z.int : z.number)(describeRange(parameter));
  if (min !== undefined) schema = schema.min(min);
  if (max !== undefined) schema = schema.max(max);
  return typed(parameter, schema);
}

export function choice<const Choice extends string>(...choices: Choice[]): z.ZodType<Choice> {
  const parameter = { type: 'choice', default: choices[0], choices } as const;
  return typed(parameter, z.enum(choices, describeRange(parameter)));
}

export const flag = typed({ type: 'boolean', default: false }, z.boolean('true or false'));

export function text(expected: string): z.ZodString {
  return z.string(expected).trim().min(1, expected);
}

/** Rules or options. The game or the agent that declares them checks them. */
export function values(example: string): z.ZodType<Record<string, string | number | boolean>> {
  const value = z.union([z.string(), z.number(), z.boolean()], 'a number, true or false, or text');
  return z.record(z.string(), value, `a map such as ${example}`);
}

/** A map with these keys alone, however they are cased or hyphenated. An empty value is one left out. */
export function settings<Shape extends z.ZodRawShape>(
  shape: Shape,
  expected: string,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const keys = Object.keys(shape);
  return z.preprocess(
    (given, context) => {
      if (!isMap(given)) return given;
      const found = new Map<string, unknown>();
      for (const [name, value] of Object.entries(given)) {
        const key = keys.find((each) => foldKey(each) === foldKey(name));
        if (key !== undefined && !found.has(key)) {
          found.set(key, value ?? undefined);
          continue;
        }
        const message = key
          ? `${quote(key)} is given twice. Keep one.`
          : unknownName('key', name, keys).message;
        context.addIssue({ code: 'custom', path: [name], message, continue: false });
        break;
      }
      return Object.fromEntries(found);
    },
    z.strictObject(shape, expected),
  );
}

/** Of a union's branches, the one that the user meant is the one whose outer form fits. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== 'invalid_union') return issue;
  const meant = issue.errors.find(([first]) => first.code !== 'invalid_type' || first.path.length > 0);
  return meant ? innermost({ ...meant[0], path: [...issue.path, ...meant[0].path] }) : issue;
}

function complaint({ code, message, input }: z.core.$ZodIssue): string {
  if (code === 'custom') return message;
  if (input === undefined || input === null) return `missing. It must be ${message}.`;
  const list = Array.isArray(input) && `a list of ${input.length}`;
  return `must be ${message}, not ${list || (isMap(input) ? 'a map' : quote(input))}.`;
}

export function validate<T>(schema: z.ZodType<T>, data: unknown, source: Source, at: Path = []): T {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const issue = innermost(result.error.issues[0]);
  throw source.error([...at, ...issue.path], complaint(issue));
}
