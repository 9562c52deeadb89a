import type { JSX } from 'preact';
import type { BallotState, BallotStatus } from 'tallyroom-client';
import { wordRefusal } from '../i18n/refusals.ts';
import type { Translator } from '../i18n/translator.ts';
import { Icon, type IconName } from '../parts/icon.tsx';

/** What has become of something that the voter sent. */
export interface Outcome {
  status: BallotStatus | 'note';
  text: string;
}

export const STATUS_ICONS: Record<BallotStatus, IconName> = {
  sending: 'spinner',
  waiting: 'clock',
  counted: 'check',
  refused: 'alert',
};

export function ballotOutcome(t: Translator, { status, answer, error }: BallotState): Outcome {
  if (status === 'counted')
    return answer === null ? { status: 'note', text: t('retracted') } : { status, text: t(status) };
  if (status !== 'refused') return { status, text: t(status) };
  const sentences = [t(answer === null ? 'refused' : 'changeRefused'), error && t(wordRefusal(error))];
  return { status, text: sentences.filter(Boolean).join(' ') };
}

/** For the line under a form. A refusal has a notice of its own, so the line only says what stands after it. */
export function formOutcome(t: Translator, ballot: BallotState | undefined): Outcome | undefined {
  if (ballot?.status !== 'refused') return ballot && ballotOutcome(t, ballot);
  return ballot.answer === null ? undefined : { status: 'note', text: t('earlierStands') };
}

/** Always in the page, so that a screen reader hears each change. */
export function OutcomeLine({ outcome }: { outcome: Outcome | undefined }): JSX.Element {
  return (
    <p class="outcome" role="status" data-status={outcome?.status}>
      {outcome && outcome.status !== 'note' && <Icon name={STATUS_ICONS[outcome.status]} />}
      <span>{outcome?.text}</span>
    </p>
  );
}
