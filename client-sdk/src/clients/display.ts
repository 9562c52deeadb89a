import { type ClientOptions, joined, type RoomClient } from './room-client.ts';
import { openSession } from './session.ts';

/** The big screen's client. It can only look. */
export type DisplayClient = RoomClient;

/** Like {@link joinAsDisplay}, but returns the client at once, while its status is still `connecting`. */
export function createDisplayClient(
  url: string | URL,
  code: string,
  displayKey: string,
  options: ClientOptions = {},
): DisplayClient {
  return openSession(url, code, { get: () => ({ displayKey }) }, options).client;
}

/** Joins a room as a display. Resolves after the first snapshot, and rejects only on a final refusal or an abort. */
export async function joinAsDisplay(
  url: string | URL,
  code: string,
  displayKey: string,
  options?: ClientOptions,
): Promise<DisplayClient> {
  return joined(createDisplayClient(url, code, displayKey, options));
}
