import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { Binary } from 'mongodb';
import { rowId, under } from '../../model/row-ids.ts';
import type { Scope } from './collections.ts';

// The replies to requests with an `Idempotency-Key`. They hold keys and invites, so each is encrypted under what only
// its caller has: the database and its backups can neither read one nor tell whose it is.

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;
/** A reply with 50,000 invites can be larger than a document. */
const PART_BYTES = 1024 * 1024;
const KEEP_MS = 24 * 60 * 60 * 1000;

/** Where one caller's reply under one `Idempotency-Key` is stored, and what opens it. */
export interface ReplySlot {
  id: string;
  secret: Buffer;
}

export interface StoredReply {
  /** The path of the route that gave it. */
  route: string;
  /** A hash of all that the request said. */
  request: string;
  status: number;
  body: unknown;
}

/** `salt` must be slow to derive from the admin key, or a slot's id would help in guessing that key. */
export function replySlot(salt: Buffer, callersKey: string, idempotencyKey: string): ReplySlot {
  const derived = Buffer.from(hkdfSync('sha256', JSON.stringify([callersKey, idempotencyKey]), salt, 'replies', 48));
  return { id: derived.toString('base64url', 0, 16), secret: derived.subarray(16) };
}

/** Fails with a duplicate key if the slot is taken. The reply is deleted with `room`, or after a day. */
export async function storeReply(
  { replies, session }: Scope,
  slot: ReplySlot,
  reply: StoredReply,
  { room, now }: { room: string | undefined; now: number },
): Promise<void> {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, slot.secret, iv);
  const sealed = Buffer.concat([iv, cipher.update(JSON.stringify(reply)), cipher.final(), cipher.getAuthTag()]);
  const expiresAt = new Date(now + KEEP_MS);
  for (let part = 0; part * PART_BYTES < sealed.length; part++) {
    const bytes = new Binary(sealed.subarray(part * PART_BYTES, (part + 1) * PART_BYTES));
    const _id = rowId(slot.id, String(part).padStart(4, '0'));
    await replies.insertOne({ _id, room, expiresAt, bytes }, { session });
  }
}

export async function readReply({ replies, session }: Scope, slot: ReplySlot): Promise<StoredReply | undefined> {
  const parts = await replies.find({ _id: under(slot.id) }, { session, sort: { _id: 1 } }).toArray();
  if (parts.length === 0) return undefined;
  const sealed = Buffer.concat(parts.map(({ bytes }) => bytes.value()));
  const cipher = createDecipheriv(CIPHER, slot.secret, sealed.subarray(0, IV_BYTES));
  cipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  return JSON.parse(Buffer.concat([cipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES)), cipher.final()]).toString());
}
