import { invalid, TallyroomError } from '../error.ts';
import { backoff } from './backoff.ts';
import type { Connection } from './connection.ts';

/** Above any request within the protocol's limits, apart from lists of keys, which go in parts. */
const MAX_REQUEST_BYTES = 24_000;

/** A request that is safe to repeat. */
export interface Errand<Value> {
  /** One attempt. It is called only while the connection is up. */
  send: () => Promise<Value>;
  /** It must wait: for the connection, or after this temporary failure. */
  onWait?: (error: TallyroomError | null) => void;
  /** Once this is false, it is not sent again. */
  isWanted?: () => boolean;
}

/**
 * Tries until there is a final outcome, at once if the connection is up. Resolves with undefined if the errand is no
 * longer wanted. Rejects with a final refusal, or with the connection's ending.
 */
export async function deliver<Value>(connection: Connection, errand: Errand<Value>): Promise<Value | undefined> {
  let failures = 0;
  while (errand.isWanted?.() ?? true) {
    const ending = connection.ending();
    if (ending) throw ending;
    if (!connection.isUp()) {
      errand.onWait?.(null);
      await nextChange(connection);
      continue;
    }
    try {
      return await errand.send();
    } catch (error) {
      if (!(error instanceof TallyroomError && error.temporary)) throw error;
      errand.onWait?.(error);
      await nextChange(connection, backoff(failures++, Math.random()));
    }
  }
  return undefined;
}

/** Resolves when the connection next comes up or closes, or after `ms`. */
export function nextChange(connection: Connection, ms?: number): Promise<void> {
  return new Promise((resolve) => {
    if (connection.ending()) return resolve();
    const done = (): void => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = ms === undefined ? undefined : setTimeout(done, ms);
    const stop = connection.onChange(done);
  });
}

/**
 * A copy of the request as the server will read it. Refuses one that JSON would alter (NaN would become a retraction),
 * and one so large that the server would drop the connection at every retry.
 */
export function sendable<Value>(request: Value): Value {
  const json = JSON.stringify(request, (_, value: unknown) => {
    const lost = typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value));
    if (lost) throw invalid(`${value} cannot be sent as JSON.`);
    return value;
  });
  if (new TextEncoder().encode(json).length > MAX_REQUEST_BYTES) throw invalid('This is too long to send.');
  return JSON.parse(json);
}
