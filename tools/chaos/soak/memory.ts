import { setTimeout as sleep } from 'node:timers/promises';
import { SWEEP_MS } from '../../../server/api/limits/unread.ts';
import { ADMIN_KEY } from '../../../tests/support/server-process.ts';
import type { ServerNode } from '../cluster/server-node.ts';
import { until } from '../until.ts';

export const MB = 1024 * 1024;
/** Leaves room for compiled code, and for the table of known credentials, which fills up to its limit. */
export const ALLOWED_GROWTH = 3 * MB;
/** A new process is still compiling the code that it uses most. */
const WARM_UP_READINGS = 2;
export const FEWEST_READINGS = WARM_UP_READINGS + 6;
/** A connection that ended without a word is held until its ping fails, which takes up to 45 s. */
const EMPTY_MS = 120_000;

export interface HeapVerdict {
  early: number;
  late: number;
  grew: boolean;
}

/** Waits until a process has let go of every socket and room, so that all readings are of the same moment. */
export async function weighEmpty(node: ServerNode, sweepMs: number = SWEEP_MS): Promise<number> {
  const isEmpty = async (): Promise<boolean> => {
    const reply = await fetch(`${node.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
    const metrics = await reply.text();
    return /^tallyroom_sockets 0$/m.test(metrics) && /^tallyroom_live_rooms 0$/m.test(metrics);
  };
  await until(`${node.name} to let go of its sockets and rooms`, isEmpty, EMPTY_MS);
  // The watch for clients that do not read holds closed connections until its next sweep, and no metric shows them.
  await sleep(sweepMs);
  return node.heap();
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] as number;
}

/** Holds the last third of one life's readings against the first. Undefined if there are too few to tell. */
export function judgeHeap(readings: number[]): HeapVerdict | undefined {
  if (readings.length < FEWEST_READINGS) return undefined;
  const warm = readings.slice(WARM_UP_READINGS);
  const third = Math.floor(warm.length / 3);
  const [early, late] = [median(warm.slice(0, third)), median(warm.slice(-third))];
  return { early, late, grew: late - early > ALLOWED_GROWTH };
}
