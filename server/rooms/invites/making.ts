import type { RoomDoc } from '../../../model/documents.ts';
import { LIMITS, type NewInvites } from '../../../model/index.ts';
import { Refusal } from '../../../model/refusal.ts';
import { inviteToken } from '../../access/invite-tokens.ts';
import { voterId } from '../../access/secrets.ts';
import type { StoredInvite } from '../../storage/access-documents.ts';
import type { Scope } from '../../storage/collections.ts';
import { appendInvites, scanLiveInvites } from '../../storage/invites.ts';
import { readRoom, setOnRoom } from '../../storage/rooms.ts';
import type { Store } from '../../storage/store.ts';
import { refuseRepeats } from './repeats.ts';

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

/** Adds an invite for each label. */
async function addInvites(tx: Scope, key: Buffer, code: string, labels: Label[]): Promise<MadeInvite[]> {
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
    const stored = some.map(({ label, token }) => ({ voter: voterId(room.salt, token), label }));
    await appendInvites(tx, code, inviteCount + made.length + 1, stored);
    made.push(...some);
  }
  return made;
}

export function makeInvites(store: Store, key: Buffer, code: string, asked: NewInvites): Promise<MadeInvite[]> {
  const labels = (asked.labels ?? Array(asked.count).fill('')).map((label) => label || undefined);
  return store.transact(async (tx) => {
    // Requests that race both write the room, so one starts again and finds the other's labels.
    if (asked.labels && !asked.allowRepeats) await refuseRepeats(tx, code, asked.labels);
    return addInvites(tx, key, code, labels);
  });
}

/** Invites the same people, but for the revoked, with new links. */
export async function copyInvites(tx: Scope, key: Buffer, from: string, to: string): Promise<void> {
  const labels: Label[] = [];
  for await (const block of scanLiveInvites(tx, from)) labels.push(...block.map(({ label }) => label));
  await addInvites(tx, key, to, labels);
}
