import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Poll } from 'tallyroom-client';
import { BallotBar } from '../../answering/ballot-bar.tsx';
import { Hint } from '../../answering/hint.tsx';
import { type Answering, formKey, useAnswer } from '../../answering/use-answer.ts';
import { useDraft } from '../../answering/use-draft.ts';
import { type Translator, useTranslator } from '../../i18n/translator.ts';
import type { FormProps } from '../kind-view.ts';
import { readNumber } from './read-number.ts';
import { withUnit, writeNumber, writePlainly } from './write-number.ts';

function askForNumber(t: Translator, { min, max }: Poll<'number'>): string {
  const ends = { from: writeNumber(t, min ?? 0), to: writeNumber(t, max ?? 0) };
  if (min === null) return t(max === null ? 'enterNumber' : 'enterAtMost', ends);
  return t(max === null ? 'enterAtLeast' : 'enterBetween', ends);
}

function faultOf(t: Translator, poll: Poll<'number'>, [value, other]: number[]): string | undefined {
  if (value === undefined) return t('notANumber', { example: writePlainly(t, 1234.5) });
  if (other !== undefined) return t('ambiguousNumber');
  return value < (poll.min ?? value) || value > (poll.max ?? value) ? askForNumber(t, poll) : undefined;
}

export function NumberForm({ poll, voter }: FormProps<'number'>): JSX.Element {
  const t = useTranslator();
  const noteId = useId();
  const saved = useAnswer<'number'>(voter, poll);
  // The draft is the text, since a half-typed number is no answer yet.
  const [draft, setDraft] = useDraft<string>(voter.drafts, `${formKey(poll)}:typed`);
  const typed = saved.locked ? null : draft;
  const text = typed ?? (saved.value === null ? '' : writePlainly(t, saved.value));
  const readings = readNumber(text, [t.locale, navigator.language], poll.unit);
  const fault = /^[\s+-]*$/.test(text) ? undefined : faultOf(t, poll, readings);
  const value = fault ? null : (readings[0] ?? null);

  const answering: Answering<'number'> = {
    ...saved,
    unsent: typed === null ? saved.unsent : fault !== undefined || value !== (saved.ballot?.answer ?? null),
    send(answer): void {
      setDraft(null);
      saved.send(answer);
    },
    retract(): void {
      setDraft(null);
      saved.retract();
    },
  };
  // Groups make the zeros of a large number easy to count.
  const shown = (each: number): string => withUnit((Math.abs(each) < 1e6 ? writePlainly : writeNumber)(t, each), poll);
  const changeSign = (): void => setDraft(/[-−]/.test(text) ? text.replace(/[-−]/, '') : `-${text.replace('+', '')}`);

  return (
    <form class="answer-form">
      <Hint what="answer" poll={poll} text={askForNumber(t, poll)} />
      <div class="number-entry">
        {/* A phone's keypad for decimals may have no minus. */}
        {(poll.min ?? -1) < 0 && !saved.locked && (
          <button type="button" class="button" aria-label={t('changeSign')} onClick={changeSign}>
            ±
          </button>
        )}
        <input
          class="input"
          dir="ltr"
          inputMode="decimal"
          autocomplete="off"
          value={text}
          readOnly={saved.locked}
          placeholder={t('yourAnswer')}
          aria-label={t('yourAnswer')}
          aria-invalid={fault !== undefined}
          aria-describedby={noteId}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        {poll.unit && <bdi>{poll.unit}</bdi>}
      </div>
      <p id={noteId} class="number-note" role="status" data-fault={fault !== undefined}>
        {fault ?? (value !== null && t('understoodAs', { value: shown(value) }))}
      </p>
      {readings.length > 1 && (
        <div class="number-entry">
          {readings.map((each) => (
            <button key={each} type="button" class="button" onClick={() => setDraft(writePlainly(t, each))}>
              <bdi>{shown(each)}</bdi>
            </button>
          ))}
        </div>
      )}
      <BallotBar answering={answering} ready={value} />
    </form>
  );
}
