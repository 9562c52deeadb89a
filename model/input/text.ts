import { countGraphemes } from 'unicode-segmenter/grapheme';
import { z } from 'zod';
import { LIMITS } from '../constants.ts';

export const LONE_SURROGATE = /\p{Cs}/u;
const CONTROL = /[^\P{Cc}\t\n\r]/u;
/** The braille blank and the empty note head are symbols that draw nothing. A mark needs something to sit on. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\u2800\u{1d159}]/u;

function isLongerThan(value: string, limit: number): boolean {
  if (value.length <= limit) return false;
  const bytes = limit * LIMITS.bytesPerCharacter;
  return value.length > bytes || new TextEncoder().encode(value).length > bytes || countGraphemes(value) > limit;
}

function faultOf(value: string, limit: number): string | undefined {
  if (isLongerThan(value, limit)) {
    return `Too long: the limit is ${limit} characters`;
  }
  // The database would store a lone surrogate as U+FFFD, and a retry would then look like another answer.
  if (LONE_SURROGATE.test(value)) return 'Not valid Unicode';
  if (CONTROL.test(value)) return 'Holds a control character';
  return undefined;
}

/** Trimmed text that may be empty, with `\n` for every line break. The limit counts what a person sees as one character. */
export function textOrEmpty(limit: number, trim = (value: string): string => value.trim()): z.ZodString {
  return z
    .string()
    .overwrite((value) => trim(value).replace(/\r\n?/g, '\n'))
    .superRefine((value, context) => {
      const fault = faultOf(value, limit);
      if (fault) context.addIssue({ code: 'custom', message: fault });
    })
    .describe(`Up to ${limit} characters`);
}

/** Trimmed text with something to see in it. */
export function text(limit: number, trim?: (value: string) => string): z.ZodString {
  return textOrEmpty(limit, trim).refine((value) => VISIBLE.test(value), 'Must not be empty');
}
