import { fileURLToPath } from 'node:url';
import type { Poll, RoomAccess } from '../../../model/index.ts';
import { startWatched } from '../../../tests/support/watched-process.ts';
import type { Bench } from '../bench.ts';
import type { Sighting } from '../measure/statistics.ts';
import { ask } from '../servers/ask.ts';
import type { Choice } from './ledger.ts';
import type { Voting } from './live-vote.ts';

const PROGRAM = ['--import', import.meta.resolve('tsx'), fileURLToPath(import.meta.resolve('./load-process-main.ts'))];

/** Add this to `performance.now()`, which starts anew in each process, for a time on the machine's monotonic clock. */
export function sharedClockOffset(): number {
  const offsetNow = (): number => Number(process.hrtime.bigint()) / 1e6 - performance.now();
  // A pause between the two readings makes a sample too low.
  return Math.max(offsetNow(), offsetNow(), offsetNow());
}

export interface JoinOrder {
  url: string;
  access: RoomAccess;
  /** The source addresses, which its connections use in turn. */
  from: string[];
  count: number;
}

export interface VoteOrder {
  poll: Poll;
  /** How many of its phones vote. */
  count: number;
  /** How many vote in all the load processes. */
  voters: number;
  startAt: number;
  ms: number;
}

export interface VoteReport extends Voting {
  acknowledged: Choice[];
  /** By one of its phones. */
  sightings: Sighting[];
}

/** Phones in a process of their own. Times in orders and reports are on the shared clock. Ask one thing at a time. */
export interface LoadProcess {
  join(order: JoinOrder): Promise<void>;
  untilAllSee(poll: string): Promise<void>;
  vote(order: VoteOrder): Promise<VoteReport>;
  cpuMs(): Promise<number>;
  leave(): Promise<void>;
}

export async function startLoadProcess(bench: Bench): Promise<LoadProcess> {
  const child = await startWatched(process.execPath, PROGRAM, { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  bench.defer(child.kill);
  await child.waitFor(/Ready/);
  return {
    join: (order) => ask(child, 'join', order),
    untilAllSee: (poll) => ask(child, 'untilAllSee', poll),
    vote: (order) => ask(child, 'vote', order),
    cpuMs: () => ask(child, 'cpuMs'),
    leave: () => ask(child, 'leave'),
  };
}
