import { LIMITS } from '../../../model/index.ts';
import { invalid } from '../error.ts';

/** So many of the longest keys fit in one message. A larger one would cost the connection, at every retry. */
const KEYS_PER_REQUEST = 100;

/** The keys, in lists that can each be sent. */
export function inParts(keys: readonly string[]): string[][] {
  const length = Math.ceil(keys.length / KEYS_PER_REQUEST);
  return Array.from({ length }, (_, part) => keys.slice(part * KEYS_PER_REQUEST, (part + 1) * KEYS_PER_REQUEST));
}

/** Refuses here what the server would refuse, since one caller's bad key would fail the lookup that it shares. */
export function checkKeys(keys: readonly string[], followed: ReadonlyMap<string, unknown>): void {
  if (keys.some((key) => typeof key !== 'string' || !key || key.length > LIMITS.key || /\p{Cs}/u.test(key))) {
    throw invalid(`A key must be valid text of 1 to ${LIMITS.key} characters.`);
  }
  if (followed.size + keys.filter((key) => !followed.has(key)).length > LIMITS.watchedKeys) {
    throw invalid(`A client can watch at most ${LIMITS.watchedKeys} keys of a board.`);
  }
}
