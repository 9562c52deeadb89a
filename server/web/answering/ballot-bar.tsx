import type { JSX } from 'preact';
import type { Answer, BallotState, Kind } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { ballotOutcome, type Outcome, OutcomeLine } from './outcome.tsx';
import type { Answering } from './use-answer.ts';

interface BallotBarProps<K extends Kind> {
  answering: Answering<K>;
  /** For a form with a send button: the answer to send, or null while there is none. */
  ready?: Answer<K> | null;
}

/** The foot of a form: the truth about the vote, and the buttons that send it or take it back. */
export function BallotBar<K extends Kind>({ answering, ready }: BallotBarProps<K>): JSX.Element {
  const t = useTranslator();
  const { ballot, unsent, locked, preview } = answering;
  const answered = (ballot?.answer ?? null) !== null;
  const sendable = ready !== undefined && ready !== null && unsent ? ready : null;

  function outcome(): Outcome | undefined {
    if (unsent && ballot?.status !== 'refused') {
      const stands = ballot?.status === 'counted' && answered && !preview;
      return { status: 'note', text: stands ? `${t('unsent')} · ${t('earlierStands')}` : t('unsent') };
    }
    if (ballot && preview) return { status: 'note', text: t('preview') };
    return ballot && ballotOutcome(t, ballot as BallotState);
  }

  return (
    <div class="ballot-bar" data-idle={!ballot && !unsent}>
      <OutcomeLine outcome={outcome()} />
      {answered && !locked && (ready === undefined || sendable === null) && (
        <button type="button" class="button quiet small" onClick={answering.retract}>
          {t('retract')}
        </button>
      )}
      {/* It stays after sending, so that a double tap cannot land on "take back". */}
      {ready !== undefined && (
        <button
          type="submit"
          class="button primary"
          aria-disabled={sendable === null}
          onClick={(event) => {
            event.preventDefault();
            if (sendable !== null) answering.send(sendable);
          }}
        >
          {t('send')}
        </button>
      )}
    </div>
  );
}
