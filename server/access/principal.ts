import type { RoomDoc } from '../../model/documents.ts';
import type { Credential, Identity, OwnInvite, RefusalReason } from '../../model/index.ts';
import { Refusal } from '../../model/refusal.ts';
import { keyMatches } from './secrets.ts';

export interface Voter {
  role: 'voter';
  voter: string;
  /** For an invite's holder: the salted hash of the device's secret, if they showed one. */
  device?: string;
  /** For a token's holder: when it expires, and the room's `accessVersion` when it was checked. */
  token?: { expiresAt: number; accessVersion: number };
  /** For an invite's holder: which it is, and the hash of the token that they came by. */
  invite?: OwnInvite;
  tokenHash?: string;
}

/** Someone in a room. A key's holder stays a member for as long as the room keeps that key. */
export type Member = Voter | { role: 'host' | 'display'; keyHash: string };

/** For each identity: the one credential that its voters show, and what is said to any other. */
const VOTER_CREDENTIALS: Record<Identity, { field: string; reason: RefusalReason; message: string }> = {
  open: { field: 'voter', reason: 'voter_required', message: 'This room is open. Join it with a `voter` secret.' },
  invite: { field: 'invite', reason: 'invite_required', message: 'This room needs a personal invite.' },
  jwt: { field: 'jwt', reason: 'jwt_required', message: 'This room needs a token from the app that it belongs to.' },
};

function keyHashOf(room: RoomDoc, role: 'host' | 'display'): string {
  return role === 'host' ? room.hostKeyHash : room.displayKeyHash;
}

export function keyHolder(room: RoomDoc, role: 'host' | 'display', key: string): Member {
  const keyHash = keyHashOf(room, role);
  if (!keyMatches(key, keyHash)) throw new Refusal('forbidden', `That is not this room's ${role} key.`);
  return { role, keyHash };
}

/** A key's holder, or a voter's credential of the kind that the room takes, which is still to be checked. */
export function identify(room: RoomDoc, credential: Credential): Member | string {
  if ('hostKey' in credential) return keyHolder(room, 'host', credential.hostKey);
  if ('displayKey' in credential) return keyHolder(room, 'display', credential.displayKey);
  const { field, reason, message } = VOTER_CREDENTIALS[room.identity];
  const shown = (credential as Record<string, string>)[field];
  if (shown === undefined) throw new Refusal('forbidden', message, reason);
  return shown;
}

/** False once the key that let them in has been replaced. */
export function isStillMember(room: RoomDoc, member: Member): boolean {
  if (member.role !== 'voter') return member.keyHash === keyHashOf(room, member.role);
  return !member.token || member.token.accessVersion === room.accessVersion;
}
