import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { LIMITS, type TallyroomError } from 'tallyroom-client';
import { Elsewhere } from '../answering/elsewhere.tsx';
import { Hint } from '../answering/hint.tsx';
import { type Outcome, OutcomeLine } from '../answering/outcome.tsx';
import { isTooLong, TextField } from '../answering/text-field.tsx';
import { useDraft } from '../answering/use-draft.ts';
import { wordRefusal } from '../i18n/refusals.ts';
import { useTranslator } from '../i18n/translator.ts';
import type { LiveVoter } from './standings.tsx';

interface NicknameProps {
  voter: LiveVoter;
  /** The id of the poll on the page, if there is one. */
  poll: string | undefined;
  /** Whether the page has to do with a quiz. */
  wanted: boolean;
}

/** Never a step before a question: a voter scores without one, and can name themselves at any time. */
export function Nickname({ voter: { state, client, drafts }, poll, wanted }: NicknameProps): JSX.Element | null {
  const t = useTranslator();
  const { player, room } = state;
  const [draft, setDraft] = useDraft<string>(drafts, `${room?.code}:nickname`);
  const [attempt, setAttempt] = useState<'sending' | TallyroomError>();
  const name = draft?.trim() ?? '';
  const valid = name !== '' && !isTooLong(name, LIMITS.name);
  const form = useRef<HTMLFormElement>(null);
  // Someone who is typing when the talk moves on gets to finish.
  const unfinished = draft !== null || !player;
  const inUse = useMemo(() => unfinished && form.current?.querySelector('input:focus'), [poll, wanted]);

  function edit(value: string): void {
    setDraft(value);
    if (attempt !== 'sending') setAttempt(undefined);
  }

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (!valid) return;
    setAttempt('sending');
    try {
      await client.setNickname(name);
      setDraft((now) => (now === draft ? null : now));
      setAttempt(undefined);
    } catch (error) {
      setAttempt(error as TallyroomError);
    }
  }

  function outcome(): Outcome | undefined {
    if (attempt === 'sending') return { status: attempt, text: t(attempt) };
    // After a lost reply, the server's news shows that the name did arrive.
    if (player && (draft === null || name === player.name)) {
      return player.state === 'visible'
        ? { status: 'counted', text: t('saved') }
        : { status: 'waiting', text: t(player.state) };
    }
    return attempt && { status: 'refused', text: t(wordRefusal(attempt)) };
  }

  if (!room || !(wanted || inUse)) return null;
  if (attempt !== 'sending' && attempt?.reason === 'elsewhere') {
    return (
      <div class="voter-nickname">
        <Elsewhere what="nickname" />
      </div>
    );
  }
  return (
    <form class="voter-nickname" ref={form} onSubmit={save}>
      <Hint what="nickname" room={room} text={t('nicknameHint')} />
      <div class="field-and-button">
        <TextField label={t('nickname')} value={draft ?? player?.name ?? ''} limit={LIMITS.name} onInput={edit} />
        <button type="submit" class="button" aria-disabled={!valid}>
          {t('save')}
        </button>
      </div>
      <OutcomeLine outcome={outcome()} />
    </form>
  );
}
