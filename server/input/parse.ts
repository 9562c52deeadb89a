import type { z } from 'zod';
import { Refusal } from '../refusal.ts';

const MESSAGE_LENGTH = 300;

/** Checks input from a client. The refusal names the field at fault; `name` stands for the input as a whole. */
export function parse<Output>(schema: z.ZodType<Output>, input: unknown, name?: string): Output {
  const checked = schema.safeParse(input);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  const field = [...(name ? [name] : []), ...(issue?.path ?? [])].join('.');
  throw invalid(field, issue?.message.slice(0, MESSAGE_LENGTH) ?? 'Invalid input');
}

export function invalid(field: string, cause: string): Refusal {
  return new Refusal('invalid', field ? `${field}: ${cause}` : cause);
}
