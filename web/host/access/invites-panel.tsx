import type { JSX } from 'preact';
import { download } from '../files/download.ts';
import { useHost } from '../host-context.ts';
import { Paged } from '../ui/paged.tsx';
import { Panel } from '../ui/panel.tsx';
import { HiddenLinks } from './hidden-links.tsx';
import { InviteRow } from './invite-row.tsx';
import { MakeInvites } from './make-invites.tsx';

export function InvitesPanel({ onPrint }: { onPrint(): void }): JSX.Element {
  const { client, state, attempt } = useHost();
  return (
    <Panel title="Invites">
      <p class="muted">
        Each person needs their own link. Whoever opens it can vote as them. An answer can be seen and changed only on
        the device that sent it.
      </p>
      <div class="row">
        <MakeInvites />
        <button type="button" class="button" onClick={() => attempt(() => client.exportInvites().then(download))}>
          Download CSV
        </button>
        <button type="button" class="button" onClick={onPrint}>
          Print QR cards
        </button>
      </div>
      <Paged load={(after) => client.listInvites({ after })} version={state.invitesVersion}>
        {({ invites }) =>
          invites.length === 0 ? (
            <p class="empty">No invites so far.</p>
          ) : (
            <>
              <HiddenLinks invites={invites} />
              <ul class="text-rows">
                {invites.map((invite) => (
                  <InviteRow key={invite.id} listed={invite} />
                ))}
              </ul>
            </>
          )
        }
      </Paged>
    </Panel>
  );
}
