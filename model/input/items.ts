import { z } from 'zod';
import { type ItemQuery, LIMITS } from '../index.ts';

export const textState = z.enum(['visible', 'pending', 'hidden']);

export const itemKey = z
  .string()
  .min(1)
  .max(LIMITS.key)
  .refine((key) => key.isWellFormed(), 'Not valid Unicode');

export const itemQuery = z.object({
  sort: z.enum(['votes', 'time']).optional(),
  state: textState.optional(),
  after: z
    .string()
    .regex(/^[01]\.\d{1,15}\.\d{1,15}$/, 'Not the `next` of a page')
    .optional(),
  limit: z.int().min(1).max(LIMITS.pageSize).optional(),
}) satisfies z.ZodType<ItemQuery>;
