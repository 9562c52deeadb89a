import type { RoomDoc } from '../../../model/documents.ts';
import { LIMITS } from '../../../model/index.ts';
import { Refusal } from '../../../model/refusal.ts';
import { under } from '../../../model/row-ids.ts';
import { inviteToken } from '../../access/invite-tokens.ts';
import { voterId } from '../../access/secrets.ts';
import type { StoredInvite } from '../../storage/access-documents.ts';
import type { Scope } from '../../storage/collections.ts';
import { placeOf } from '../../storage/invites.ts';
import { readRoom, setOnRoom } from '../../storage/rooms.ts';

/** Hashed between two writes: few enough not to hold up other rooms' votes. */
const AT_ONCE = 2000;

type Label = StoredInvite['label'];

export interface MadeInvite {
  number: number;
  label: Label;
  token: string;
}

export function requireInvites(room: RoomDoc): void {
  if (room.identity !== 'invite') throw new Refusal('conflict', 'Only a room whose identity is `invite` has invites.');
}

async function append({ invites, session }: Scope, room: RoomDoc, made: MadeInvite[]): Promise<void> {
  const blocks = new Map<string, StoredInvite[]>();
  for (const { number, label, token } of made) {
    const { _id } = placeOf(room._id, number);
    const block = blocks.get(_id) ?? [];
    blocks.set(_id, block);
    block.push({ voter: voterId(room.salt, token), label });
  }
  const unfilled = made[0] && placeOf(room._id, made[0].number);
  const writes = [...blocks].map(([_id, block]) =>
    _id === unfilled?._id && unfilled.index > 0
      ? { updateOne: { filter: { _id }, update: { $push: { invites: { $each: block } } } } }
      : { insertOne: { document: { _id, invites: block } } },
  );
  await invites.bulkWrite(writes, { session });
}

/** Adds an invite for each label. */
export async function addInvites(tx: Scope, key: Buffer, code: string, labels: Label[]): Promise<MadeInvite[]> {
  const room = await readRoom(tx, code);
  requireInvites(room);
  const { inviteCount } = room;
  if (inviteCount + labels.length > LIMITS.invitesPerRoom) {
    throw new Refusal(
      'conflict',
      `A room holds at most ${LIMITS.invitesPerRoom} invites, and this has ${inviteCount}.`,
    );
  }
  await setOnRoom(tx, code, { inviteCount: inviteCount + labels.length });
  const made: MadeInvite[] = [];
  while (made.length < labels.length) {
    const some = labels.slice(made.length, made.length + AT_ONCE).map((label, index) => {
      const number = inviteCount + made.length + index + 1;
      return { number, label, token: inviteToken(key, room, number) };
    });
    await append(tx, room, some);
    made.push(...some);
  }
  return made;
}

/** Invites the same people, but for the revoked, with new links. */
export async function copyInvites(tx: Scope, key: Buffer, from: string, to: string): Promise<void> {
  const blocks = await tx.invites.find({ _id: under(from) }, { session: tx.session, sort: { _id: 1 } }).toArray();
  const labels = blocks.flatMap(({ invites }) => invites.filter(({ revoked }) => !revoked).map(({ label }) => label));
  await addInvites(tx, key, to, labels);
}
