import type { Room, RoomAccess } from 'tallyroom-client/protocol';
import { displayKeyOf } from '../access/secrets.ts';
import type { RoomDoc } from '../storage/documents.ts';

export function roomView(room: RoomDoc, publicUrl: string): Room {
  const { _id: code, version, title, identity, locked, current, screen, reactions, approveNicknames, createdAt } = room;
  const joinUrl = `${publicUrl}/r/${code}`;
  return { code, version, title, identity, locked, current, screen, reactions, approveNicknames, joinUrl, createdAt };
}

export function roomAccessView(room: RoomDoc, hostKey: string, publicUrl: string): RoomAccess {
  const view = roomView(room, publicUrl);
  const displayKey = displayKeyOf(hostKey, room.displayNonce);
  const hostUrl = `${view.joinUrl}/host#${hostKey}`;
  return { ...view, hostKey, displayKey, hostUrl, displayUrl: `${view.joinUrl}/display#${displayKey}` };
}
