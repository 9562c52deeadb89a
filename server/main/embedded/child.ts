import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import which from 'which';
import { StartError } from '../../runtime/start-error.ts';

export const STOP_TIMEOUT_MS = 30_000;

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Child {
  process: ChildProcess;
  pid: number;
  exited: Promise<Exit>;
  /** Sends SIGTERM, then SIGKILL if that is not enough, and waits for the end. */
  stop(): Promise<Exit>;
  kill(): Promise<Exit>;
}

/**
 * Starts a program that cannot outlive this process. It gets its own process group, so that Ctrl-C reaches only us
 * and we choose when it stops.
 */
export async function startChild(command: string, args: string[], options: SpawnOptions): Promise<Child> {
  // Windows ends the children of a dead process by itself, unless they are detached. There, Ctrl-C reaches all that
  // share our console, and `windowsHide` gives the child its own, provided that `stdio` hands it no open file.
  const posix = process.platform !== 'win32';
  const child = spawn(command, args, { ...options, detached: posix, windowsHide: true });
  const pid = child.pid;
  if (pid === undefined) return new Promise((_, reject) => child.once('error', reject));

  const guard = posix ? killWhenWeDie(pid) : undefined;
  child.once('exit', () => guard?.kill('SIGKILL'));
  const exited = new Promise<Exit>((resolve) => child.once('close', (code, signal) => resolve({ code, signal })));

  // To the whole group, for an installer has children of its own.
  const send = (signal: NodeJS.Signals): void => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    try {
      process.kill(posix ? -pid : pid, signal);
    } catch {
      // It has just ended, and its exit event is on the way.
    }
  };
  function kill(): Promise<Exit> {
    send('SIGKILL');
    return exited;
  }
  function stop(): Promise<Exit> {
    send('SIGTERM');
    const timer = setTimeout(kill, STOP_TIMEOUT_MS);
    return exited.finally(() => clearTimeout(timer));
  }
  return { process: child, pid, exited, stop, kill };
}

/** No handler runs after `kill -9`, but the kernel closes our end of the pipe, and that wakes the shell. */
function killWhenWeDie(pid: number): ChildProcess {
  return spawn('/bin/sh', ['-c', `read _; kill -9 -${pid}`], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
}

export function describeExit({ code, signal }: Exit): string {
  return signal ?? `exit code ${code}`;
}

/** How Windows ends a program whose DLL is missing, or too old to have a function that it needs. */
const DLL_EXIT_CODES = [0xc0000135, 0xc0000139];

export class MissingRuntimeError extends StartError {
  constructor() {
    super(
      "MongoDB needs Microsoft's Visual C++ runtime. Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, " +
        'and start Tallyroom again.',
    );
  }
}

export function lacksRuntime({ code }: Exit): boolean {
  return code !== null && DLL_EXIT_CODES.includes(code);
}

interface RunOptions {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  signal?: AbortSignal;
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(names: string[], env: NodeJS.ProcessEnv): string {
  for (const name of names) {
    const path = which.sync(name, { path: env.PATH, nothrow: true });
    if (path) return path;
  }
  throw new Error(`no ${names.join(' or ')} on PATH`);
}

/** Runs a program to its end and returns its output. A failure quotes its last lines. */
export async function runProgram(command: string, args: string[], { env, cwd, signal }: RunOptions): Promise<string> {
  signal?.throwIfAborted();
  const child = await startChild(command, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  signal?.addEventListener('abort', child.stop);
  const { stdout, stderr } = child.process;
  const [exit, output, errors] = await Promise.all([child.exited, stdout && text(stdout), stderr && text(stderr)]);
  signal?.removeEventListener('abort', child.stop);
  if (exit.code === 0) return output ?? '';
  if (lacksRuntime(exit)) throw new MissingRuntimeError();
  const lastLines = (errors || output || '').trim().split('\n').slice(-3).join(' ').replace(/\s+/g, ' ');
  throw new Error(`${command} failed (${describeExit(exit)}): ${lastLines}`);
}
