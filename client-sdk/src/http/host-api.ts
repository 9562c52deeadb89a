import { TallyroomError } from '../error.ts';
import { idOf } from '../poll-ref.ts';
import {
  type Leaderboard,
  normalizeCode,
  type Player,
  type PlayerPage,
  type Room,
  type RoomAccess,
  type RoomChanges,
  type TextState,
} from '../protocol/index.ts';
import { createFileApi, type FileApi } from './file-api.ts';
import { createInviteApi, type InviteApi } from './invite-api.ts';
import { createPollApi, type PollApi, type RoomCall } from './poll-api.ts';
import { createRequester, type HttpOptions } from './request.ts';

/** What a room's host key can do. A call is not repeated after a failure, and rejects with a `TallyroomError`. */
export interface HostApi extends PollApi, FileApi, InviteApi {
  /** The room, with its keys and links. */
  getRoom: () => Promise<RoomAccess>;
  /** Edits the room: its title, its current poll, what the display shows, and its settings. */
  updateRoom: (changes: RoomChanges) => Promise<Room>;
  /** Deletes the room with all that is in it. */
  deleteRoom: () => Promise<void>;
  /** Replaces the host key, and with it the display key. This client carries on under the new one; others are cut off. */
  replaceHostKey: () => Promise<RoomAccess>;
  /** Replaces the display key, which cuts off every display. */
  replaceDisplayKey: () => Promise<RoomAccess>;
  /** The key that this client uses, once any replacement under way has ended. It makes no request. */
  getHostKey: () => Promise<string>;
  /** One page of the voters who chose a nickname. `after` is the `next` of the page before. */
  listPlayers: (query?: { state?: TextState; after?: string }) => Promise<PlayerPage>;
  /** Approves or hides a nickname. */
  updatePlayer: (player: string | Player, changes: { state: 'visible' | 'hidden' }) => Promise<Player>;
  /** Null until a quiz question's answer has been shown. */
  getLeaderboard: () => Promise<Leaderboard | null>;
}

/** An HTTP client for one room's host. It opens no socket. */
export function createHostApi(url: string | URL, code: string, hostKey: string, options: HttpOptions = {}): HostApi {
  const request = createRequester(url, options);
  const room = ['rooms', normalizeCode(code)];
  let key = Promise.resolve(hostKey);

  const call: RoomCall = async (method, path, rest) => {
    const used = await key;
    try {
      return await request(used, { method, path: [...room, ...path], ...rest });
    } catch (error) {
      // This client's own replacement of the key overtook the call, which therefore did nothing.
      const overtaken = error instanceof TallyroomError && error.code === 'forbidden' && used !== (await key);
      if (overtaken) return call(method, path, rest);
      throw error;
    }
  };

  function replaceHostKey(): Promise<RoomAccess> {
    const old = key;
    const reply = old.then((used) => request<RoomAccess>(used, { method: 'POST', path: [...room, 'keys', 'host'] }));
    key = reply.then(
      (access) => access.hostKey,
      () => old,
    );
    return reply;
  }

  return {
    ...createPollApi(call),
    ...createFileApi(call),
    ...createInviteApi(call),
    getRoom: () => call('GET', []),
    updateRoom: (body) => call('PATCH', [], { body }),
    deleteRoom: () => call('DELETE', []),
    replaceHostKey,
    replaceDisplayKey: () => call('POST', ['keys', 'display']),
    getHostKey: () => key,
    listPlayers: (query) => call('GET', ['players'], { query }),
    updatePlayer: (player, body) => call('PATCH', ['players', idOf(player)], { body }),
    getLeaderboard: async () => (await call<{ leaderboard: Leaderboard | null }>('GET', ['leaderboard'])).leaderboard,
  };
}
