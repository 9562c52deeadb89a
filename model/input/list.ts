import { z } from 'zod';

/** A list whose length is checked before its entries, so that a huge one is refused at once. */
export function list<Entry>(entry: z.ZodType<Entry>, min: number, max: number): z.ZodType<Entry[]> {
  return z.preprocess(
    (value, context) => {
      if (Array.isArray(value) && value.length > max) {
        context.addIssue({ code: 'custom', message: `Too many: the limit is ${max}` });
      }
      return value;
    },
    z.array(entry).min(min, `Too few: give at least ${min}`).max(max),
  );
}
