import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { doOnce } from './lock.js';
import { ROOT } from './paths.js';
import { run, SetupError, TO_STDERR } from './run.js';

/** Installs the locked packages, unless they are all there. */
export function ensureInstalled() {
  return doOnce(() => isInstalled(ROOT), install);
}

/**
 * Compares the lock file with the record that npm writes at the end of an install.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const record = join(root, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      path === '' || optional || (installed[path]?.version === version && existsSync(join(root, path))),
  );
}

/**
 * @param {string} lockFile
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
function packagesIn(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
}

async function install() {
  console.error('Installing packages');
  // The build needs the development packages, whatever NODE_ENV says. None needs an install script.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const code = await run('npm', args, { ...TO_STDERR, shell: process.platform === 'win32' });
  if (code !== 0) throw new SetupError('The packages could not be installed. Mend what npm says above, and try again.');
}
