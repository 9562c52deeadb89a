import type { JSX } from 'preact';
import type { Invite } from 'tallyroom-client';
import { count } from '../count.ts';

/** Explains why some of these invites come without a link. */
export function HiddenLinks({ invites }: { invites: Invite[] }): JSX.Element | null {
  const hidden = invites.filter(({ url, revoked }) => !url && !revoked).length;
  if (hidden === 0) return null;
  return (
    <p class="notice warn">
      {count(hidden, 'link')} on this page cannot be copied, downloaded or printed, because the server’s admin key has
      changed. Links that were handed out still work. For anyone who needs theirs again, use Replace link in the list of
      invites.
    </p>
  );
}
