import type { Credential } from 'tallyroom-client/protocol';
import { Refusal } from '../refusal.ts';
import type { RoomDoc } from '../storage/documents.ts';
import { keyMatches, voterId } from './secrets.ts';

export type Role = 'host' | 'display' | 'voter';

/** Someone in a room. A key's holder stays a member for as long as the room keeps that key. */
export type Member = { role: 'voter'; voter: string } | { role: 'host' | 'display'; keyHash: string };

function keyHashOf(room: RoomDoc, role: 'host' | 'display'): string {
  return role === 'host' ? room.hostKeyHash : room.displayKeyHash;
}

function keyHolder(room: RoomDoc, role: 'host' | 'display', key: string): Member {
  const keyHash = keyHashOf(room, role);
  if (!keyMatches(key, keyHash)) throw new Refusal('forbidden', `That is not this room's ${role} key.`);
  return { role, keyHash };
}

export function identify(room: RoomDoc, credential: Credential): Member {
  if ('hostKey' in credential) return keyHolder(room, 'host', credential.hostKey);
  if ('displayKey' in credential) return keyHolder(room, 'display', credential.displayKey);
  return { role: 'voter', voter: voterId(room.salt, credential.voter) };
}

export function isStillMember(room: RoomDoc, member: Member): boolean {
  return member.role === 'voter' || member.keyHash === keyHashOf(room, member.role);
}
