import type { JSX } from 'preact';
import type { OwnInvite } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';

/** Whose link this is, so that people who share a phone do not vote in each other's name. */
export function VotingAs({ invite }: { invite: OwnInvite | null }): JSX.Element | null {
  const t = useTranslator();
  if (!invite) return null;
  return (
    <p class="voting-as muted small">{t('votingAs', { name: invite.label ?? t('inviteNumber', { id: invite.id }) })}</p>
  );
}
