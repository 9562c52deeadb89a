import type { Credentials } from '../connection/connection.ts';
import { createHostApiWithKey, type HostApi, type HostApiOptions } from '../http/host-api.ts';
import { isTemporaryFailure } from '../http/retries.ts';
import { type ClientOptions, joined, type RoomClient } from './room-client.ts';
import { openSession } from './session.ts';

/** What the host's live client takes. */
export interface HostOptions extends ClientOptions, HostApiOptions {}

/** The host's live state, with the whole {@link HostApi}. A change reaches the state by the socket, soon after its reply. */
export interface HostClient extends RoomClient, HostApi {}

/** Like {@link joinAsHost}, but returns the client at once, while its status is still `connecting`. */
export function createHostClient(
  url: string | URL,
  code: string,
  hostKey: string,
  options: HostOptions = {},
): HostClient {
  const { api, key } = createHostApiWithKey(url, code, hostKey, options);
  // The server may drop the socket for a replaced key before the reply with the new key has arrived.
  const credentials: Credentials = {
    get: async () => ({ hostKey: await key.get() }),
    canImprove: async (refused) => 'hostKey' in refused && key.hasNewer(refused.hostKey).catch(isTemporaryFailure),
  };
  return { ...api, ...openSession(url, code, credentials, options).client };
}

/** Joins a room as its host. Resolves after the first snapshot, and rejects only on a final refusal or an abort. */
export async function joinAsHost(
  url: string | URL,
  code: string,
  hostKey: string,
  options?: HostOptions,
): Promise<HostClient> {
  return joined(createHostClient(url, code, hostKey, options));
}
