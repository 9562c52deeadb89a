import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';

/** How to answer, and what the voter should know before they do. */
export function Hint({ poll, text }: { poll: Poll; text?: string }): JSX.Element | null {
  const t = useTranslator();
  const moderation = 'moderation' in poll && poll.moderation;
  const sentences = [
    text,
    !poll.allowChange && t('final'),
    moderation === 'approve' && t('needsApproval'),
    moderation === 'private' && t('hostOnly'),
  ].filter(Boolean);
  return sentences.length > 0 ? <p class="muted small">{sentences.join(' ')}</p> : null;
}
