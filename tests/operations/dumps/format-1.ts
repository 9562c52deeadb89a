import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const DUMP = join(import.meta.dirname, 'format-1.backup');

/** The dump's keys and voters, and what the release that made it answered. */
export const expected = JSON.parse(readFileSync(join(import.meta.dirname, 'format-1.json'), 'utf8'));
