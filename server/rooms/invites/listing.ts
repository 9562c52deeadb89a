import type { RoomDoc } from '../../../model/documents.ts';
import { type Invite, type InvitePage, LIMITS } from '../../../model/index.ts';
import { workingToken } from '../../access/invite-tokens.ts';
import { readInvites } from '../../storage/invites.ts';
import type { Store } from '../../storage/store.ts';
import type { MadeInvite } from './making.ts';

/** What it takes to show a room's invites with their links. */
export interface InviteSource {
  store: Store;
  key: Buffer;
  room: RoomDoc;
  joinUrl: string;
}

export function inviteView(
  { number, label, token, revoked = false }: Omit<MadeInvite, 'token'> & { token: string | null; revoked?: boolean },
  joinUrl: string,
): Invite {
  return { id: String(number), label: label ?? null, revoked, token, url: token && `${joinUrl}#${token}` };
}

export async function pageInvites(
  source: InviteSource,
  after: number,
  size: number = LIMITS.pageSize,
): Promise<InvitePage> {
  const { store, key, room, joinUrl } = source;
  const last = Math.min(after + size, room.inviteCount);
  const numbers = Array.from({ length: Math.max(0, last - after) }, (_, index) => after + index + 1);
  const stored = await readInvites(store, room._id, numbers);
  const invites = numbers.map((number, index) => {
    const invite = stored[index];
    if (!invite) throw new Error(`Room ${room._id} has lost invite ${number}`);
    return inviteView(
      { number, label: invite.label, revoked: invite.revoked, token: workingToken(key, room, number, invite) },
      joinUrl,
    );
  });
  return { invites, next: last < room.inviteCount ? String(last) : null };
}
