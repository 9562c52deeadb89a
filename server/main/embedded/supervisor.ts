import { StartError } from '../../runtime/start-error.ts';
import { type Child, describeExit } from './child.ts';

const MAX_RESTARTS = 3;
/** A mongod that ran this long was healthy, and its earlier crashes no longer count. */
const HEALTHY_AFTER_MS = 60_000;

export interface SupervisorOptions {
  restart(signal: AbortSignal): Promise<Child>;
  report(message: string): void;
}

export interface Supervisor {
  /** Resolves, with the reason, if mongod died and could not be brought back. */
  lost: Promise<Error>;
  stop(): Promise<void>;
}

/** Keeps mongod running. While it is away votes are answered `unavailable`, and clients send them again. */
export function supervise(first: Child, { restart, report }: SupervisorOptions): Supervisor {
  const stopping = new AbortController();
  const { signal } = stopping;
  const stopped = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));

  async function keepRunning(): Promise<void> {
    let mongod = first;
    let restarts = 0;
    for (;;) {
      const since = Date.now();
      const exit = await Promise.race([stopped, mongod.exited]);
      if (!exit) return void (await mongod.stop());
      restarts = Date.now() - since > HEALTHY_AFTER_MS ? 1 : restarts + 1;
      if (restarts > MAX_RESTARTS) {
        throw new StartError(`MongoDB keeps stopping (${describeExit(exit)}). See mongod.log in the data folder.`);
      }
      report(`MongoDB stopped (${describeExit(exit)}). Starting it again.`);
      mongod = await restart(signal);
      report('MongoDB is back.');
    }
  }

  const running = keepRunning();
  return {
    lost: new Promise((resolve) => running.catch((error: Error) => signal.aborted || resolve(error))),
    async stop(): Promise<void> {
      stopping.abort();
      await running.catch(() => {});
    },
  };
}
