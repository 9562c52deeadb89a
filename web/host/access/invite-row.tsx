import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Invite } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { CopyButton } from '../room/copy-button.tsx';
import { Ask, Dialog } from '../ui/dialog.tsx';

export function InviteRow({ listed }: { listed: Invite }): JSX.Element {
  const { client, say } = useHost();
  /** The invite as it was when the host asked to replace its link. A co-host's newer link is not theirs to end. */
  const [replacing, setReplacing] = useState<Invite>();
  const [replaced, setReplaced] = useState<{ before: Invite; after: Invite }>();
  // Until the list has caught up, it holds the dead link.
  const invite = !listed.revoked && replaced?.before.token === listed.token ? replaced.after : listed;
  const name = invite.label ?? `Invite ${invite.id}`;

  async function replace({ token }: Invite): Promise<void> {
    setReplaced({ before: listed, after: await client.replaceInvite(invite, { expect: { token } }) });
    say(`${name} has a new link. Copy it, and send it to them.`);
  }

  return (
    <li class="text-row invite-row">
      <div>
        <p>
          <bdi>{name}</bdi> {invite.label && <span class="hint">no. {invite.id}</span>}
        </p>
      </div>
      {invite.revoked ? (
        <span class="badge warn">Revoked</span>
      ) : (
        <div class="row">
          {invite.url ? (
            <CopyButton name="link" link={invite.url} owner={name} />
          ) : (
            <span class="badge">Link cannot be shown</span>
          )}
          <button
            type="button"
            class="button quiet"
            aria-label={`Replace link of ${name}`}
            onClick={() => setReplacing(invite)}
          >
            Replace link
          </button>
          <Ask
            label="Revoke"
            name={`Revoke ${name}`}
            look="quiet"
            title="Revoke this invite?"
            confirm="Revoke the invite"
            danger
            onConfirm={() => client.revokeInvite(invite)}
          >
            <p>
              <bdi>{name}</bdi> is shut out at once and for good. Votes already cast stay counted. If they only lost
              their link, use Replace link instead: a new invite would give them a second vote.
            </p>
          </Ask>
        </div>
      )}
      {replacing && (
        <Dialog
          title="Replace this link?"
          confirm="Replace the link"
          danger
          onConfirm={() => replace(replacing)}
          onClose={() => setReplacing(undefined)}
        >
          <p>
            The link that <bdi>{name}</bdi> has now stops working at once, and you get a new one to send them. They stay
            the same voter: their votes stay counted, and they get no second one. An answer can still be changed only on
            the device that sent it.
          </p>
        </Dialog>
      )}
    </li>
  );
}
