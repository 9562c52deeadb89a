import type { RoomDoc } from '../../model/documents.ts';
import type { RoomAccess } from '../../model/index.ts';
import { roomViewFor } from '../../model/views/room-view.ts';
import { keyHolder } from '../access/principal.ts';
import { displayKeyOf, hashKey, newSecret } from '../access/secrets.ts';
import { readRoom, setOnRoom } from '../storage/rooms.ts';
import type { Store } from '../storage/store.ts';

export interface KeyedRoom {
  room: RoomDoc;
  hostKey: string;
}

/** What a room stores for this host key and a new display key. */
export function keyFields(hostKey: string): Pick<RoomDoc, 'hostKeyHash' | 'displayKeyHash' | 'displayNonce'> {
  const displayNonce = newSecret();
  return { hostKeyHash: hashKey(hostKey), displayKeyHash: hashKey(displayKeyOf(hostKey, displayNonce)), displayNonce };
}

/** Replaces the display key too, since whoever had the host key could read it. */
export async function replaceHostKey(store: Store, code: string): Promise<KeyedRoom> {
  const hostKey = newSecret();
  return { room: await setOnRoom(store, code, keyFields(hostKey)), hostKey };
}

export function replaceDisplayKey(store: Store, code: string, hostKey: string): Promise<KeyedRoom> {
  return store.transact(async (tx) => {
    // Checked again, or this could bring back a host key that was replaced a moment ago.
    keyHolder(await readRoom(tx, code), 'host', hostKey);
    return { room: await setOnRoom(tx, code, keyFields(hostKey)), hostKey };
  });
}

export function roomAccessView(room: RoomDoc, hostKey: string, publicUrl: string): RoomAccess {
  const view = roomViewFor('host', room, publicUrl);
  const displayKey = displayKeyOf(hostKey, room.displayNonce);
  const hostUrl = `${view.joinUrl}/host#${hostKey}`;
  return { ...view, hostKey, displayKey, hostUrl, displayUrl: `${view.joinUrl}/display#${displayKey}` };
}
