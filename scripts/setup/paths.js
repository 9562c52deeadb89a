import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Not `import.meta.dirname`: a Node that is too old must get far enough to be told so.
export const ROOT = join(fileURLToPath(import.meta.url), '..', '..', '..');
export const DIST = join(ROOT, 'dist');
export const CLI = join(DIST, 'cli.js');
export const WEB = join(DIST, 'web');
export const CLIENT = join(DIST, 'client');
