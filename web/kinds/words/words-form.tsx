import type { JSX } from 'preact';
import { LIMITS } from 'tallyroom-client';
import { BallotBar } from '../../answering/ballot-bar.tsx';
import { Hint } from '../../answering/hint.tsx';
import { isTooLong, TextField } from '../../answering/text-field.tsx';
import { useAnswer } from '../../answering/use-answer.ts';
import { useTranslator } from '../../i18n/translator.ts';
import type { FormProps } from '../kind-view.ts';

const FIELDS_AT_FIRST = 3;

export function WordsForm({ poll, voter }: FormProps<'words'>): JSX.Element {
  const t = useTranslator();
  const answering = useAnswer<'words'>(voter, poll);
  const entered = answering.value ?? [];
  const length = Math.min(poll.maxWords, Math.max(FIELDS_AT_FIRST, entered.findLastIndex(Boolean) + 2));
  const fields = Array.from({ length }, (_, index) => entered[index] ?? '');
  const entries = fields.map((entry) => entry.trim()).filter(Boolean);
  const valid = entries.length > 0 && !entries.some((entry) => isTooLong(entry, LIMITS.word));

  return (
    <form class="answer-form">
      <Hint what="answer" poll={poll} text={t('wordsHint')} />
      {fields.map((entry, index) => (
        <TextField
          key={index}
          label={length > 1 ? t('wordEntry', { n: index + 1 }) : t('yourAnswer')}
          value={entry}
          limit={LIMITS.word}
          readOnly={answering.locked}
          onInput={(value) => answering.edit(fields.map((other, at) => (at === index ? value : other)))}
        />
      ))}
      <BallotBar answering={answering} ready={valid ? entries : null} />
    </form>
  );
}
