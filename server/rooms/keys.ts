import type { RoomDoc } from '../../model/documents.ts';
import { keyHolder } from '../access/identify.ts';
import { displayKeyOf, hashKey, keyMatches, newSecret } from '../access/secrets.ts';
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
export function replaceHostKey(store: Store, seen: RoomDoc, callersKey: string): Promise<KeyedRoom> {
  const hostKey = newSecret();
  return store.transact(async (tx) => {
    // A host's key is checked again, or one that was replaced a moment ago could lock out whoever replaced it.
    if (keyMatches(callersKey, seen.hostKeyHash)) keyHolder(await readRoom(tx, seen._id), 'host', callersKey);
    return { room: await setOnRoom(tx, seen._id, keyFields(hostKey)), hostKey };
  });
}

export function replaceDisplayKey(store: Store, code: string, hostKey: string): Promise<KeyedRoom> {
  return store.transact(async (tx) => {
    // Checked again, or this could bring back a host key that was replaced a moment ago.
    keyHolder(await readRoom(tx, code), 'host', hostKey);
    return { room: await setOnRoom(tx, code, keyFields(hostKey)), hostKey };
  });
}
