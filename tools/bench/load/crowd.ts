import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, type Frame, payloadOf } from './client.ts';
import { inParallel } from './pace.ts';

/** Below Node's listen backlog of 511. Past that, a join would measure the kernel's one-second retries. */
const UNACCEPTED = 400;
const HEARING_LIMIT_MS = 60_000;
const CHECK_MS = 20;

/** Connects as fast as the server accepts, and resolves once every client has its snapshot. */
export async function connectAll(clients: Array<Pick<Client, 'connect'>>): Promise<void> {
  const joins: Array<Promise<void>> = [];
  await inParallel(clients, UNACCEPTED, (client) => {
    return new Promise((accepted, reject) => {
      const join = client.connect(() => accepted(undefined));
      join.catch(reject);
      joins.push(join);
    });
  });
  await Promise.all(joins);
}

export function closeAll(clients: Client[]): void {
  for (const client of clients) client.close();
}

/** Waits until each client's last `event` is the expected one. Returns when the last of them arrived. */
export async function untilAllHear<Payload>(
  clients: Client[],
  event: string,
  isExpected: (payload: Payload) => boolean,
): Promise<number> {
  const giveUpAt = performance.now() + HEARING_LIMIT_MS;
  let accepted: Frame | undefined;
  // A broadcast is the same bytes for all, so it is parsed once.
  const accepts = (frame: Frame): boolean => accepted?.bytes.equals(frame.bytes) || isExpected(payloadOf(frame));
  let lastAt = 0;
  // The last to join tends to hear last, so starting there keeps this work out of the time measured.
  for (const client of clients.toReversed()) {
    let frame = client.last.get(event);
    while (!frame || !accepts(frame)) {
      if (performance.now() > giveUpAt) throw new Error(`A client never got the expected "${event}".`);
      await sleep(CHECK_MS);
      frame = client.last.get(event);
    }
    accepted = frame;
    lastAt = Math.max(lastAt, frame.at);
  }
  return lastAt;
}
