import { createHmac } from 'node:crypto';
import type { RoomDoc } from '../../model/documents.ts';
import type { StoredInvite } from '../storage/access-documents.ts';
import { voterId } from './secrets.ts';

const TOKEN = /^([1-9]\d{0,4})-[\da-f]{32}$/;

/** Derived, so that a link can be shown again although only its hash is stored. Hex survives every mail program. */
export function inviteToken(key: Buffer, room: RoomDoc, number: number, nonce?: string): string {
  const source = nonce ? `${room.salt}:${number}:${nonce}` : `${room.salt}:${number}`;
  return `${number}-${createHmac('sha256', key).update(source).digest('hex').slice(0, 32)}`;
}

/** The hash of an invite's present token. */
export function tokenHashOf({ voter, replacement }: StoredInvite): string {
  return replacement?.tokenHash ?? voter;
}

/** Null for a revoked invite, and under another admin key, which derives a token that was never handed out. */
export function workingToken(key: Buffer, room: RoomDoc, number: number, invite: StoredInvite): string | null {
  const token = inviteToken(key, room, number, invite.replacement?.nonce);
  return !invite.revoked && voterId(room.salt, token) === tokenHashOf(invite) ? token : null;
}

/** The invite that a token claims to be. */
export function numberOf(token: string): number | undefined {
  const digits = TOKEN.exec(token)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
