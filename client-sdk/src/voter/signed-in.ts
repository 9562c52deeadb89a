import { TallyroomError } from '../error.ts';
import type { VoterIdentity } from './identity.ts';

/** A token, or a function that fetches a fresh one. */
export type JwtSource = string | (() => string | Promise<string>);

/** A source that hands out more expired tokens than this in a row will not mend by itself. */
const EXPIRED_RETRIES = 4;

/** A token's `sub`, unchecked. It only tells users apart: the server does the checking, and refuses a token with none. */
export function subjectOf(jwt: string): string | undefined {
  try {
    const base64 = (jwt.split('.')[1] ?? '').replace(/-/g, '+').replace(/_/g, '/');
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)))).sub;
  } catch {
    return undefined;
  }
}

/** The user whom the first token names. A client never becomes another: its state and pending votes are theirs. */
export function signedIn(source: JwtSource): VoterIdentity {
  const renewable = typeof source === 'function';
  let user = renewable ? undefined : subjectOf(source);
  let expired = 0;
  return {
    scope: () => user && `:jwt:${user}`,
    async get() {
      const jwt = renewable ? await source() : source;
      const subject = subjectOf(jwt);
      user ??= subject;
      if (subject && subject !== user) {
        throw new TallyroomError({ code: 'closed', message: 'Another user has signed in. Join again.' });
      }
      return { jwt };
    },
    canImprove: (_refused, { reason }) => renewable && reason === 'jwt_expired' && expired++ < EXPIRED_RETRIES,
    follow(connection) {
      connection.onChange(() => {
        expired = 0;
      });
    },
  };
}
