import type { z } from 'zod';
import type { RefusalReason } from '../errors.ts';
import { Refusal } from '../refusal.ts';

/** A client chooses the names of unknown fields, and a refusal repeats them. */
const MESSAGE_LENGTH = 300;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a JSON object',
  record: 'a JSON object',
};

function tooSmall(type: string, minimum: number | bigint): string {
  if (type === 'array') return `Too few: give at least ${minimum}`;
  if (type !== 'string') return `Must be at least ${minimum}`;
  return minimum === 1 ? 'Must not be empty' : `Too short: give at least ${minimum} characters`;
}

function tooBig(type: string, maximum: number | bigint): string {
  if (type === 'array') return `Too many: the limit is ${maximum}`;
  return type === 'string' ? `Too long: the limit is ${maximum} characters` : `Must be at most ${maximum}`;
}

/** Our words for every fault that a schema has no words of its own for. Zod's own are never sent. */
function wordIssue(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return 'Must be given';
      return issue.expected in TYPE_NAMES ? `Must be ${TYPE_NAMES[issue.expected]}` : 'Not allowed here';
    case 'too_small':
      return tooSmall(issue.origin, issue.minimum);
    case 'too_big':
      return tooBig(issue.origin, issue.maximum);
    case 'invalid_value':
      return `Must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return 'Not a known field';
    default:
      return 'Not in a form that can be used here';
  }
}

/** Checks input from a client. The refusal names the field at fault; `name` stands for the input as a whole. */
export function parse<Output>(schema: z.ZodType<Output>, input: unknown, name?: string): Output {
  const checked = schema.safeParse(input, { error: wordIssue });
  if (checked.success) return checked.data;
  const issue = checked.error.issues[0] as z.core.$ZodIssue;
  const unknown = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const field = [...(name ? [name] : []), ...issue.path, ...unknown].join('.');
  throw invalid(field.slice(0, MESSAGE_LENGTH), issue.message.slice(0, MESSAGE_LENGTH));
}

/** The refusal of one field. Its message is the field's path, a colon and the cause, as in `options.1: Must be text`. */
export function invalid(field: string, cause: string, reason?: RefusalReason): Refusal {
  if (!field) return new Refusal('invalid', cause, reason);
  return Object.assign(new Refusal('invalid', `${field}: ${cause}`, reason), { field });
}
