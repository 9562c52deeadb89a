import type { Credential } from '../../../model/index.ts';
import { onStorageChange } from '../connection/browser.ts';
import type { Connection, Credentials } from '../connection/connection.ts';
import { invalid } from '../error.ts';
import { type JwtSource, signedIn } from './signed-in.ts';
import type { VoterStorage } from './storage.ts';
import { randomToken } from './token.ts';

/** Who the voter is. By default, a random secret that is kept in storage. */
export interface IdentityOptions {
  /** A secret of 16 to 128 characters that the app keeps itself. Whoever holds it is this voter. */
  voter?: string;
  /** For a room with invites: the token, which is the fragment of a personal link. */
  invite?: string;
  /** Beside `invite`: a secret of 16 to 128 characters, without which its ballots cannot be read or changed. Default: one kept in storage. */
  device?: string;
  /**
   * For a `jwt` room: a function that fetches a fresh token, called before every connect. If it throws, it is called
   * again later, unless it throws a final `TallyroomError`. A plain token serves until it expires.
   */
  jwt?: JwtSource;
}

/** One way of being a voter. */
export interface VoterIdentity extends Credentials {
  /** Ends the storage keys of unacknowledged votes, so that one voter's are never sent as another's. Undefined until known. */
  scope: () => string | undefined;
  /** For an identity that can change under an open connection. */
  follow?: (connection: Connection) => void;
}

/** The identity that the options ask for. */
export function identify(
  { voter, invite, device, jwt }: IdentityOptions,
  storage: VoterStorage,
  prefix: string,
): VoterIdentity {
  if ([voter, invite, jwt].filter((given) => given !== undefined).length > 1) {
    throw invalid('Give at most one of voter, invite, jwt.');
  }
  if (jwt !== undefined) return signedIn(jwt);
  if (invite !== undefined) {
    const scope = (): string => `:invite:${invite}`;
    if (device !== undefined) return { scope, get: () => ({ invite, device }) };
    return { scope, ...storedSecret(storage, `${prefix}:device`, (secret) => ({ invite, device: secret })) };
  }
  if (voter !== undefined) return { scope: () => `:${voter}`, get: () => ({ voter }) };
  return { scope: () => '', ...storedSecret(storage, `${prefix}:voter`, (secret) => ({ voter: secret })) };
}

/** Storage has the last word, so two tabs that each made a secret in the same instant settle on one. */
function storedSecret(
  storage: VoterStorage,
  key: string,
  shownAs: (secret: string) => Credential,
): Omit<VoterIdentity, 'scope'> {
  let secret: string | undefined;

  function settle(): string {
    const stored = storage.getItem(key);
    if (stored && stored.length >= 16 && stored.length <= 128) secret = stored;
    else {
      secret ??= randomToken();
      storage.setItem(key, secret);
    }
    return secret;
  }

  function follow(connection: Connection): void {
    const check = (): void => {
      const shown = secret;
      if (storage.getItem(key) !== null && settle() !== shown) connection.redial();
    };
    const stop = onStorageChange(check);
    if (connection.ending()) stop();
    connection.onChange(() => (connection.ending() ? stop() : check()));
  }

  return { get: () => shownAs(settle()), follow };
}
