import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ballotOf, type Item, LIMITS, type TallyroomError } from 'tallyroom-client';
import { isTooLong, TextField } from '../../answering/text-field.tsx';
import { useTexts } from '../../i18n/feature-texts.ts';
import { wordRefusal } from '../../i18n/refusals.ts';
import { useTranslator } from '../../i18n/translator.ts';
import { AIM_MS, useSettled } from '../../parts/use-settled.ts';
import type { FormProps } from '../kind-view.ts';
import texts from './texts.ts';

/** Lets an author correct or withdraw their item. */
export function OwnItem({ poll, voter, item }: FormProps<'board'> & { item: Item }): JSX.Element {
  const [t, common] = [useTexts(texts), useTranslator()];
  const [step, setStep] = useState<'closed' | 'edit' | 'withdraw'>('closed');
  const [draft, setDraft] = useState('');
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<TallyroomError>();
  // Each step puts another button under the finger.
  const locked = useSettled(step, AIM_MS) !== step || busy;
  const isBacked = (item.votes ?? 0) > Number(ballotOf(voter.state, poll, item.id)?.answer === true);
  const isTended = item.reply || item.status || item.answered || item.editedAt;
  const fixedBy = isBacked ? 'backed' : isTended ? 'tended' : undefined;
  const text = draft.trim();
  const canSave = !locked && text !== '' && !isTooLong(text, LIMITS.itemText);

  // Each step removes the button that was pressed, and the focus would go with it.
  const frame = useRef<HTMLDivElement>(null);
  const editButton = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(false);
  useLayoutEffect(() => {
    if (step !== 'closed') (frame.current?.querySelector('textarea') ?? frame.current)?.focus();
    // After a slow reply, the voter may be typing elsewhere.
    else if (wasOpen.current && document.activeElement === document.body) editButton.current?.focus();
    wasOpen.current = step !== 'closed';
  }, [step, error]);

  function go(next: typeof step): void {
    if (locked) return;
    if (step === 'closed') setDraft(item.text);
    setError(undefined);
    setStep(next);
  }

  function send(request: Promise<unknown> | undefined): void {
    setBusy(true);
    void request?.then(() => setStep('closed'), setError).finally(() => setBusy(false));
  }

  function withdraw(): void {
    // The row will go.
    frame.current?.closest('ul')?.focus({ preventScroll: true });
    send(voter.client.withdraw?.(poll, item));
  }

  if (step === 'closed') {
    return (
      <button
        ref={editButton}
        type="button"
        class="button quiet small own-item-edit"
        aria-disabled={locked}
        onClick={() => go('edit')}
      >
        {t('edit')}
      </button>
    );
  }
  return (
    <div ref={frame} class="stack own-item" tabIndex={-1}>
      {step === 'withdraw' && (
        <b class="small" role="alert">
          {t(poll.moderation === 'private' ? 'withdrawAskPrivate' : 'withdrawAsk')}
        </b>
      )}
      {step === 'edit' && fixedBy && <p class="small muted">{t(fixedBy)}</p>}
      {step === 'edit' && !fixedBy && (
        <TextField label={t('yourText')} value={draft} limit={LIMITS.itemText} rows={3} onInput={setDraft} />
      )}
      {error && !(fixedBy && error.reason === fixedBy) && (
        <p class="notice bad small" role="alert">
          {error.reason === 'backed' || error.reason === 'tended' ? t(error.reason) : common(wordRefusal(error))}
        </p>
      )}
      <div class="row">
        {step === 'edit' && !fixedBy && (
          <button
            type="button"
            class="button primary small"
            aria-disabled={!canSave}
            onClick={() => canSave && send(voter.client.correct?.(poll, item, text))}
          >
            {t('save')}
          </button>
        )}
        <button type="button" class="button quiet small" aria-disabled={locked} onClick={() => go('closed')}>
          {t('cancel')}
        </button>
        <button
          type="button"
          class={`button small danger ${step === 'edit' ? 'quiet' : 'primary'}`}
          aria-disabled={locked}
          onClick={() => (step === 'edit' || locked ? go('withdraw') : withdraw())}
        >
          {t('withdraw')}
        </button>
      </div>
    </div>
  );
}
