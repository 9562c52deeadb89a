import { z } from 'zod';

export const time = z.int().describe('Milliseconds since 1970');
export const version = z.int().describe('Rises with every change');
export const next = z.string().nullable().describe('Pass it as `after` for the next page. Null on the last');

/** The id of a poll or an item. It becomes part of a row's id, where a colon would be a separator. */
export const id = z
  .string()
  .min(1)
  .max(64)
  .regex(/^[\w-]*$/, 'Not an id');

/** The `next` of the page before. */
export function cursor(form: RegExp): z.ZodOptional<z.ZodString> {
  return z.string().regex(form, 'Not the `next` of a page').optional();
}

/** What the caller of an edit saw. */
export function expected<Shape extends z.ZodRawShape>(shape: Shape) {
  return z
    .strictObject(shape)
    .partial()
    .optional()
    .describe('What the caller saw. If it has changed since, the edit is a `conflict`');
}

/** A list whose length is checked before its entries, so that a huge one is refused at once. */
export function list<Entry>(entry: z.ZodType<Entry>, min: number, max: number): z.ZodType<Entry[], Entry[]> {
  return z.preprocess(
    (value, context) => {
      if (Array.isArray(value) && value.length > max) {
        context.addIssue({ code: 'custom', message: `Too many: the limit is ${max}` });
      }
      return value;
    },
    z.array(entry).min(min, `Too few: give at least ${min}`).max(max),
  ) as z.ZodType<Entry[], Entry[]>;
}
