import type { JSX } from 'preact';
import type { OwnInvite } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';

/** Whose link this is, so that people who share a phone do not vote in each other's name. */
export function VotingAs({ invite }: { invite: OwnInvite | null }): JSX.Element | null {
  const t = useTranslator();
  if (!invite) return null;
  // An empty slot is just its two direction marks. The name goes there, in bold.
  const [before, after] = t('votingAs').split('\u2068\u2069');
  return (
    <p class="voting-as muted small">
      {before}
      <b dir="auto">{invite.label ?? t('inviteNumber', { id: invite.id })}</b>
      {after}
    </p>
  );
}
