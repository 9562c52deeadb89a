import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..', '..');
export const DIST = join(ROOT, 'dist');
export const CLI = join(DIST, 'cli.js');
export const WEB = join(DIST, 'web');
export const CLIENT = join(DIST, 'client');
