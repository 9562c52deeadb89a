import { type JwtKey, type NewRoom, normalizeCode, type RoomAccess, type RoomPage } from '../../../model/index.ts';
import type { Call, HttpOptions } from './request.ts';
import { createRequester } from './retries.ts';
import { createWebhookApi, type WebhookApi } from './webhook-api.ts';

/** What the admin key can do. A call is retried safely for a few seconds, and then rejects with a `TallyroomError`. */
export interface AdminApi extends WebhookApi {
  /** Creates a room, and returns it with its keys and links. */
  createRoom: (room: NewRoom) => Promise<RoomAccess>;
  /** One page of rooms, newest first. `after` is the `next` of the page before. */
  listRooms: (query?: { after?: string }) => Promise<RoomPage>;
  /** A new room with the same polls as drafts, and no ballots. */
  duplicateRoom: (code: string, changes?: { title?: string }) => Promise<RoomAccess>;
  /** Gives a room new host and display keys, which recovers a lost host link. The old ones stop working. */
  replaceHostKey: (code: string) => Promise<RoomAccess>;
  /** Replaces the key that checks a `jwt` room's tokens. Its voters must come back with tokens under the new one. */
  replaceJwtKey: (code: string, key: JwtKey) => Promise<void>;
  /** Deletes a room with all that is in it. */
  deleteRoom: (code: string) => Promise<void>;
}

/** An HTTP client for the server's admin. It opens no socket. */
export function createAdminApi(url: string | URL, adminKey: string, options: HttpOptions = {}): AdminApi {
  const request = createRequester(url, options);
  const onRoom = <Value>(code: string, method: Call['method'], path: string[], body?: object): Promise<Value> =>
    request(adminKey, { method, path: ['rooms', normalizeCode(code), ...path], body });
  return {
    ...createWebhookApi((call) => request(adminKey, call)),
    createRoom: (body) => request(adminKey, { method: 'POST', path: ['rooms'], body }),
    listRooms: (query) => request(adminKey, { method: 'GET', path: ['rooms'], query }),
    duplicateRoom: (code, changes = {}) => onRoom(code, 'POST', ['duplicate'], changes),
    replaceHostKey: (code) => onRoom(code, 'POST', ['keys', 'host']),
    replaceJwtKey: (code, key) => onRoom(code, 'PUT', ['keys', 'jwt'], key),
    deleteRoom: (code) => onRoom(code, 'DELETE', []),
  };
}
