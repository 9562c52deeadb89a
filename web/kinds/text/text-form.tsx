import type { JSX } from 'preact';
import { LIMITS } from 'tallyroom-client';
import { BallotBar } from '../../answering/ballot-bar.tsx';
import { Hint } from '../../answering/hint.tsx';
import { isTooLong, TextField } from '../../answering/text-field.tsx';
import { useAnswer } from '../../answering/use-answer.ts';
import { useTranslator } from '../../i18n/translator.ts';
import type { FormProps } from '../kind-view.ts';

export function TextForm({ poll, voter }: FormProps<'text'>): JSX.Element {
  const t = useTranslator();
  const answering = useAnswer<'text'>(voter, poll);
  const text = answering.value ?? '';
  return (
    <form class="answer-form">
      <Hint what="answer" poll={poll} />
      <TextField
        label={t('yourAnswer')}
        value={text}
        limit={LIMITS.textAnswer}
        rows={4}
        readOnly={answering.locked}
        onInput={answering.edit}
      />
      <BallotBar answering={answering} ready={(!isTooLong(text, LIMITS.textAnswer) && text.trim()) || null} />
    </form>
  );
}
