import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { ROOT } from './paths.js';

const STOP_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM']);

/**
 * Runs a program in the project's folder and returns its exit code. A stop signal is passed on, and ends this process
 * too once the program is gone.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function run(command, args, options) {
  const child = spawn(command, args, { cwd: ROOT, stdio: 'inherit', ...options });
  /** @type {NodeJS.Signals | undefined} */
  let received;
  /** @param {NodeJS.Signals} signal */
  const passOn = (signal) => {
    received = signal;
    child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  const [code] = await once(child, 'exit').finally(() => {
    for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  });
  if (received) process.exit(128 + constants.signals[received]);
  return code ?? 1;
}

/** Set-up talks on stderr, which leaves stdout to the command that was asked for. */
export const TO_STDERR = { stdio: /** @type {['inherit', 2, 2]} */ (['inherit', 2, 2]) };

/** A failure whose message says what to do. */
export class SetupError extends Error {}

const FULL_DISK = `The disk that holds ${ROOT} is full. Free 1 GB or more, and run the same command again.`;

/**
 * Runs a script's steps, and prints a `SetupError` with no stack.
 * @param {() => Promise<unknown>} steps
 */
export async function script(steps) {
  try {
    await steps();
  } catch (error) {
    // The bundlers pass on only the system's words.
    if (/no space left on device|EDQUOT|disk quota exceeded/i.test(String(error))) console.error(FULL_DISK);
    else console.error(error instanceof SetupError ? error.message : error);
    process.exit(1);
  }
}
