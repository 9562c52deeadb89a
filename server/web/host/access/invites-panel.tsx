import type { JSX } from 'preact';
import type { Invite } from 'tallyroom-client';
import { download } from '../files/download.ts';
import { useHost } from '../host-context.ts';
import { CopyButton } from '../room/copy-button.tsx';
import { Ask } from '../ui/dialog.tsx';
import { Paged } from '../ui/paged.tsx';
import { Panel } from '../ui/panel.tsx';
import { MakeInvites } from './make-invites.tsx';

interface Changes {
  /** Rises when this page has changed the invites. */
  version: number;
  onChange(): void;
}

function InviteRow({ invite, onChange }: { invite: Invite; onChange(): void }): JSX.Element {
  const { client } = useHost();
  const name = invite.label ?? `Invite ${invite.id}`;
  return (
    <li class="text-row invite-row">
      <div>
        <p>
          <bdi>{name}</bdi> {invite.label && <span class="hint">no. {invite.id}</span>}
        </p>
      </div>
      <div class="row">
        {invite.url && <CopyButton name="link" link={invite.url} />}
        {invite.revoked ? (
          <span class="badge warn">Revoked</span>
        ) : (
          <Ask
            label="Revoke"
            name={`Revoke ${name}`}
            look="quiet"
            title="Revoke this invite?"
            confirm="Revoke the invite"
            danger
            onConfirm={() => client.revokeInvite(invite).then(onChange)}
          >
            <p>
              <bdi>{name}</bdi> is shut out at once and for good. Votes already cast stay counted, so a new invite for
              the same person could vote again in a poll that is still open.
            </p>
          </Ask>
        )}
      </div>
    </li>
  );
}

export function InvitesPanel({ version, onChange, onPrint }: Changes & { onPrint(): void }): JSX.Element {
  const { client, attempt } = useHost();
  return (
    <Panel title="Invites">
      <p class="muted">Each person needs their own link. Whoever opens it votes as them, and sees their answers.</p>
      <div class="row">
        <MakeInvites onMade={onChange} />
        <button type="button" class="button" onClick={() => attempt(() => client.exportInvites().then(download))}>
          Download CSV
        </button>
        <button type="button" class="button" onClick={onPrint}>
          Print QR cards
        </button>
      </div>
      <Paged load={(after) => client.listInvites({ after })} version={version}>
        {({ invites }) =>
          invites.length === 0 ? (
            <p class="empty">No invites so far.</p>
          ) : (
            <ul class="text-rows">
              {invites.map((invite) => (
                <InviteRow key={invite.id} invite={invite} onChange={onChange} />
              ))}
            </ul>
          )
        }
      </Paged>
    </Panel>
  );
}
