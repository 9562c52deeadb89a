import type { JSX } from 'preact';
import type { HostApi, InvitePage } from 'tallyroom-client';
import { Icon } from '../../parts/icon.tsx';
import { QrCode } from '../../parts/qr-code.tsx';
import { useHost } from '../host-context.ts';
import { Paged } from '../ui/paged.tsx';
import { HiddenLinks } from './hidden-links.tsx';

/** Cards in one print job. Many more would stall the browser. */
const BATCH = 600;

async function loadBatch(client: HostApi, after: string | undefined): Promise<InvitePage> {
  const batch = await client.listInvites({ after });
  while (batch.next && batch.invites.length < BATCH) {
    const { invites, next } = await client.listInvites({ after: batch.next });
    batch.invites.push(...invites);
    batch.next = next;
  }
  return batch;
}

/** A card to cut out for each invite that works. */
export function InviteCards({ onBack }: { onBack(): void }): JSX.Element {
  const { client, room, state } = useHost();
  return (
    <main class="report invite-sheet">
      <div class="row spread report-tools">
        <button type="button" class="button quiet" onClick={onBack}>
          <Icon name="previous" /> Back to the room
        </button>
        <h1>Invite cards</h1>
        <button type="button" class="button primary" onClick={() => print()}>
          Print or save as PDF
        </button>
      </div>
      <Paged load={(after) => loadBatch(client, after)} version={state.invitesVersion}>
        {({ invites, next }) => (
          <>
            {invites.length === 0 && <p class="empty">No invites so far.</p>}
            <HiddenLinks invites={invites} />
            {next && <p class="notice">Cards print {BATCH} at a time. For the rest, go to the next page, below.</p>}
            <ul class="invite-cards">
              {invites.map(
                ({ id, label, url }) =>
                  url && (
                    <li key={id}>
                      <p dir="auto">{room.title}</p>
                      <QrCode text={url} label={`QR code of invite ${id}`} />
                      <b dir="auto">{label}</b>
                      <p class="hint">Invite {id}. Scan to vote, and keep it to yourself.</p>
                    </li>
                  ),
              )}
            </ul>
          </>
        )}
      </Paged>
    </main>
  );
}
