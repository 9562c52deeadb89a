import { createHmac, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import type { MetaDoc, RoomDoc } from '../../model/documents.ts';
import type { StoredInvite } from '../storage/access-documents.ts';
import type { Collections } from '../storage/collections.ts';
import { voterId } from './secrets.ts';

/** What invites' tokens are derived from. */
export type ServerKey = () => Promise<Buffer>;

const TOKEN = /^([1-9]\d{0,4})-[\da-f]{32}$/;

/**
 * It comes from the admin key, which the database does not hold and which outlasts every host key.
 * The derivation is slow, so that a copy of the database is little help in guessing that key.
 */
export function serverKeyOf(adminKey: string, { meta }: Collections): ServerKey {
  let held: { salt: string; key: Promise<Buffer> } | undefined;
  return async () => {
    // Read each time, because a restore brings its own.
    const { salt } = (await meta.findOne({ _id: 'tallyroom' })) as MetaDoc;
    if (!held || held.salt !== salt)
      held = { salt, key: promisify(scrypt)(adminKey, `invites:${salt}`, 32) as Promise<Buffer> };
    return held.key;
  };
}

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
