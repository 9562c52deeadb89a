import { scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { readSalt } from '../storage/access.ts';
import type { Store } from '../storage/store.ts';

/** Gives the server's own secret. Invites' tokens and display keys are derived from it, so that they need not be stored. */
export type ServerKey = () => Promise<Buffer>;

/**
 * It comes from the admin key, which the database does not hold and which outlasts every host key.
 * The derivation is slow, so that a copy of the database is little help in guessing that key.
 */
export function serverKeyOf(adminKey: string, store: Store): ServerKey {
  let held: { salt: string; key: Promise<Buffer> } | undefined;
  return async () => {
    // Read each time, because a restore brings its own.
    const salt = await readSalt(store);
    if (held?.salt !== salt)
      held = { salt, key: promisify(scrypt)(adminKey, `invites:${salt}`, 32) as Promise<Buffer> };
    return held.key;
  };
}
