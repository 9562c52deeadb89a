import type { JSX } from 'preact';
import type { Answer, BallotState, Kind } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { formOutcome, type Outcome, OutcomeLine } from './outcome.tsx';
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
    if (unsent) {
      const stands = answered && !preview && (ballot?.status === 'counted' || ballot?.status === 'refused');
      return { status: 'note', text: stands ? `${t('unsent')} · ${t('earlierStands')}` : t('unsent') };
    }
    if (ballot && preview) return { status: 'note', text: t('preview') };
    return formOutcome(t, ballot as BallotState | undefined);
  }

  const takeBack = answered && !locked && (
    <button type="button" class="button quiet small take-back" onClick={answering.retract}>
      {t('retract')}
    </button>
  );
  const send = (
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
  );

  // A narrow phone has room for the status and one button.
  return (
    <>
      <div class="ballot-bar" data-idle={!ballot && !unsent}>
        <OutcomeLine outcome={outcome()} />
        {ready === undefined ? takeBack : send}
      </div>
      {ready !== undefined && takeBack}
    </>
  );
}
