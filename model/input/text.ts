import { countGraphemes } from 'unicode-segmenter/grapheme';
import { z } from 'zod';
import { LIMITS } from '../constants.ts';

export const LONE_SURROGATE = /\p{Cs}/u;
const CONTROL = /[^\P{Cc}\t\n\r]/u;
/** The braille blank and the empty note head are symbols that draw nothing. A mark needs something to sit on. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\u2800\u{1d159}]/u;

/** What a stored text may take for each character of its limit: earlier versions allowed the longest emoji in every place. */
const STORED_BYTES_PER_CHARACTER = 36;

/** A character can carry any number of marks, so a limit in characters alone bounds nothing. */
export function bytesFault(value: string, limit: number, each: number = LIMITS.bytesPerCharacter): string | undefined {
  const most = limit * each;
  // No UTF-16 unit takes more than three bytes, so most texts need no measuring.
  if (value.length * 3 <= most || (value.length <= most && new TextEncoder().encode(value).length <= most)) {
    return undefined;
  }
  return `Too long: the limit is ${limit} characters, and fewer if most are long emoji or carry many marks`;
}

function faultOf(value: string, limit: number, bytesEach: number): string | undefined {
  const tooManyBytes = bytesFault(value, limit, bytesEach);
  if (tooManyBytes) return tooManyBytes;
  if (value.length > limit && countGraphemes(value) > limit) return `Too long: the limit is ${limit} characters`;
  // The database would store a lone surrogate as U+FFFD, and a retry would then look like another answer.
  if (LONE_SURROGATE.test(value)) return 'Not valid Unicode';
  if (CONTROL.test(value)) return 'Holds a control character';
  return undefined;
}

function limitedText(limit: number, bytesEach: number, trim = (value: string): string => value.trim()): z.ZodString {
  return z
    .string()
    .overwrite((value) => trim(value).replace(/\r\n?/g, '\n'))
    .superRefine((value, context) => {
      const fault = faultOf(value, limit, bytesEach);
      // No later check may see it: normalizing a long run of marks takes minutes.
      if (fault) context.addIssue({ code: 'custom', message: fault, continue: false });
    })
    .describe(`Up to ${limit} characters`);
}

/** Trimmed text that may be empty, with `\n` for every line break. The limit counts what a person sees as one character. */
export function textOrEmpty(limit: number): z.ZodString {
  return limitedText(limit, LIMITS.bytesPerCharacter);
}

/** The same, where an edit may repeat a stored text. Whoever stores a new one checks it with `bytesFault`. */
export function storedText(limit: number, trim?: (value: string) => string): z.ZodString {
  return limitedText(limit, STORED_BYTES_PER_CHARACTER, trim);
}

export function visible(schema: z.ZodString): z.ZodString {
  return schema.refine((value) => VISIBLE.test(value), 'Must not be empty');
}

/** Trimmed text with something to see in it. */
export function text(limit: number): z.ZodString {
  return visible(textOrEmpty(limit));
}
