import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Item, LIMITS } from 'tallyroom-client';
import { Hint } from '../../answering/hint.tsx';
import { type Outcome, OutcomeLine } from '../../answering/outcome.tsx';
import { isTooLong, TextField } from '../../answering/text-field.tsx';
import { useDraft } from '../../answering/use-draft.ts';
import { useTranslator } from '../../i18n/translator.ts';
import { lazy } from '../../parts/lazy.tsx';
import type { FindingProps } from './finding.tsx';

// A board works without it, so a failed download goes unmentioned.
const SimilarItems = lazy(
  () => import('./finding.tsx'),
  'SimilarItems',
  () => null,
);

interface SubmitFormProps extends FindingProps {
  /** Whether the board has items that this voter could back instead. */
  hasOthers: boolean;
  onMove(): void;
}

/** Adds an item to a board, with or without a name. */
export function SubmitForm({ hasOthers, ...props }: SubmitFormProps): JSX.Element {
  const { poll, voter } = props;
  const t = useTranslator();
  const [draft, setDraft] = useDraft<string>(voter.drafts, `${poll.id}:item`);
  const [signature, setSignature] = useDraft<string>(voter.drafts, `${poll.id}:name`);
  const [sent, setSent] = useState<Item>();
  const [text, name] = [draft?.trim() ?? '', signature?.trim() ?? ''];
  const valid = text !== '' && !isTooLong(text, LIMITS.itemText) && !isTooLong(name, LIMITS.name);

  function submit(event: Event): void {
    event.preventDefault();
    if (!valid) return;
    setDraft(null);
    setSent(undefined);
    voter.client
      .submit(poll, text, { name: name || undefined })
      .then(setSent, () => setDraft((typed) => `${text}\n${typed ?? ''}`.trim()));
  }

  function outcome(): Outcome | undefined {
    const { status } = voter.state.submissions.findLast((each) => each.poll === poll.id) ?? {};
    if (status === 'refused') return text ? { status: 'note', text: t('unsent') } : undefined;
    if (status) return { status, text: t(status) };
    if (!sent || text) return undefined;
    if (voter.preview) return { status: 'note', text: t('preview') };
    const stands = voter.state.items[poll.id]?.own.some(({ id }) => id === sent.id);
    return stands ? { status: 'counted', text: t('submitted') } : undefined;
  }

  return (
    <form class="answer-form board-submit" onSubmit={submit}>
      <Hint what="item" poll={poll} name={name} />
      <TextField label={t('yourQuestion')} value={draft ?? ''} limit={LIMITS.itemText} rows={2} onInput={setDraft} />
      <div class="field-and-button">
        <TextField label={t('yourName')} value={signature ?? ''} limit={LIMITS.name} onInput={setSignature} />
        <button type="submit" class="button primary" aria-disabled={!valid}>
          {t('send')}
        </button>
      </div>
      <OutcomeLine outcome={outcome()} />
      {hasOthers && text.length > 1 && <SimilarItems {...props} text={text} onDiscard={() => setDraft(null)} />}
    </form>
  );
}
