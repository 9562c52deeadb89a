import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from './paths.js';

const LOCK = join(ROOT, '.setup.lock');
/** Bounds the wait when a dead holder's process id has gone to another program. */
const LONGEST_STEP_MS = 10 * 60_000;

/**
 * Does a set-up step unless it is done. Servers started together from one checkout take turns, so it is done once.
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} step
 */
export async function doOnce(isDone, step) {
  while (!isDone()) {
    if (!tryLock()) {
      await sleep(200);
      continue;
    }
    process.once('exit', unlock);
    try {
      return isDone() ? undefined : await step();
    } finally {
      process.off('exit', unlock);
      unlock();
    }
  }
}

/** @returns {boolean} */
function tryLock() {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
    // A full disk leaves it empty, and the next start would wait for its holder.
    if (syscall === 'write') unlock();
    if (code !== 'EEXIST') throw error;
    if (isAbandoned()) unlock();
    return false;
  }
}

/** @returns {boolean} */
function isAbandoned() {
  try {
    process.kill(Number(readFileSync(LOCK, 'utf8')), 0);
    return Date.now() - statSync(LOCK).mtimeMs > LONGEST_STEP_MS;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

function unlock() {
  rmSync(LOCK, { force: true });
}
