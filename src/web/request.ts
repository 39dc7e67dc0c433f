import type { Context } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.js';

export const WHOLE = z.int().min(0);
export const WHOLE_TEXT = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number);

export const RULES = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${path.join('.') || 'the request'}: ${message}.`);
}

export function jsonOf<T>(text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError('the request is not valid JSON.');
  }
  return checked(schema, value);
}

export async function bodyOf<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  return jsonOf(await context.req.text(), schema);
}

export function queryOf<T>(context: Context, schema: z.ZodType<T>): T {
  return checked(schema, context.req.query());
}
