import { z } from 'zod';

export const time = z.int().describe('Milliseconds since 1970');
export const next = z.string().nullable().describe('Pass it as `after` for the next page. Null on the last');
export const version = z.int().describe('Rises with every change');
