import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { doOnce } from './lock.js';
import { DIST, ROOT } from './paths.js';
import { run, SetupError, TO_STDERR } from './run.js';

const SOURCE_FOLDERS = ['model', 'server', 'web', 'client-sdk/src', 'scripts'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
const STAMP = join(DIST, '.sources');

/** Builds dist/, unless it was built from these very sources. */
export function ensureBuilt() {
  const sources = fingerprint(ROOT);
  return doOnce(
    () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources,
    async () => {
      console.error('Building');
      // In a process of its own, so that a server does not keep the bundlers in memory.
      const code = await run(process.execPath, [join(ROOT, 'scripts', 'setup', 'bundle.js')], TO_STDERR);
      if (code !== 0) throw new SetupError('The build failed. Mend what it says above, and try again.');
      writeFileSync(STAMP, sources);
    },
  );
}

/**
 * A hash of all that the build reads. It goes by content, because a checkout or a copy changes file times.
 * @param {string} root
 * @returns {string}
 */
export function fingerprint(root) {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...SOURCE_FILES, ...inFolders.sort()]) {
    const path = join(root, file);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(`\0${file}\0`).update(readFileSync(path));
  }
  return hash.digest('hex');
}
