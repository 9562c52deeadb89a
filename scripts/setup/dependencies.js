import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { doOnce } from './lock.js';
import { ROOT } from './paths.js';
import { run, SetupError, TO_STDERR } from './run.js';

/** @typedef {{version?: string, optional?: boolean, os?: string[], cpu?: string[], libc?: string[]}} LockedPackage */

/** Installs the locked packages, unless they are all there. */
export function ensureInstalled() {
  const { engines } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  requireNode(engines.node, process.versions.node);
  return doOnce(() => isInstalled(ROOT), install);
}

/**
 * No package is installed yet, so this reads the range itself.
 * @param {string} range Alternatives such as `^20.19.0` and `>=22.12.0`, joined by `||`.
 * @param {string} version
 */
export function requireNode(range, version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const allowed = [...range.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].map(([, sign, first, second]) => ({
    fits: major === Number(first) ? minor >= Number(second) : sign === '>=' && major > Number(first),
    name: sign === '^' ? `${first}.${second} or a later ${first}.x` : `${first}.${second} or later`,
  }));
  if (allowed.some(({ fits }) => fits)) return;
  throw new SetupError(
    `Tallyroom needs Node ${allowed.map(({ name }) => name).join(', or ')}. This is Node ${version}. ` +
      'Install a current one from https://nodejs.org, and try again.',
  );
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
  return Object.entries(packagesIn(join(root, 'package-lock.json')))
    .filter(([path, locked]) => path !== '' && isNeeded(locked))
    .every(([path, { version }]) => installed[path]?.version === version && existsSync(join(root, path)));
}

/**
 * The bundlers' native code comes in optional packages, one for each kind of machine. Under a Node that they do not
 * support, npm leaves them out without a word, so the next Node has to install again.
 * @param {LockedPackage} locked
 * @returns {boolean}
 */
function isNeeded({ optional, os, cpu, libc }) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || !cpu?.includes(process.arch)) return false;
  if (!libc) return true;
  const { header } = /** @type {{header: {glibcVersionRuntime?: string}}} */ (process.report.getReport());
  return libc.includes(header.glibcVersionRuntime ? 'glibc' : 'musl');
}

/**
 * @param {string} lockFile
 * @returns {Record<string, LockedPackage>}
 */
function packagesIn(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
}

async function install() {
  console.error('Installing packages');
  // The build needs the development packages, whatever NODE_ENV says. None needs an install script.
  const args = ['ci', '--include=dev', '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund'];
  const code = await run('npm', args, { ...TO_STDERR, shell: process.platform === 'win32' });
  if (code !== 0) throw new SetupError('The packages could not be installed. Mend what npm says above, and try again.');
}
