import type { Invite } from '../../../model/index.ts';
import type { InviteSource } from '../../rooms/invites/listing.ts';
import { pageInvites } from '../../rooms/invites/listing.ts';
import type { Table } from '../sheets/table.ts';

const EXPORT_PAGE = 2000;

async function* allInvites(source: InviteSource): AsyncGenerator<Invite> {
  for (let after = 0; after < source.room.inviteCount; after += EXPORT_PAGE) {
    yield* (await pageInvites(source, after, EXPORT_PAGE)).invites;
  }
}

function statusOf({ revoked, url }: Invite): string {
  if (revoked) return 'revoked';
  return url ? 'active' : 'active, but made under another admin key: replace the link to see one';
}

export function invitesTable(source: InviteSource): Table<Invite> {
  return {
    name: 'Invites',
    headings: ['Invite', 'Label', 'Link', 'Status'],
    records: allInvites(source),
    cells: (invite) => [Number(invite.id), invite.label, invite.url, statusOf(invite)],
  };
}
