import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS, type TallyroomError } from 'tallyroom-client';
import { type Outcome, OutcomeLine } from '../answering/outcome.tsx';
import { isTooLong, TextField } from '../answering/text-field.tsx';
import { useDraft } from '../answering/use-draft.ts';
import { REFUSALS } from '../i18n/refusals.ts';
import { useTranslator } from '../i18n/translator.ts';
import type { LiveVoter } from './standings.tsx';

/** Never a step before a question: a voter scores without one, and can name themselves at any time. */
export function Nickname({ voter: { state, client, drafts } }: { voter: LiveVoter }): JSX.Element {
  const t = useTranslator();
  const { player, room } = state;
  const [draft, setDraft] = useDraft<string>(drafts, `${room?.code}:nickname`);
  const [attempt, setAttempt] = useState<Outcome>();
  const name = draft?.trim() ?? '';
  const valid = name !== '' && !isTooLong(name, LIMITS.name);

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (!valid) return;
    setAttempt({ status: 'sending', text: t('sending') });
    try {
      await client.setNickname(name);
      setDraft(null);
      setAttempt(undefined);
    } catch (error) {
      setAttempt({ status: 'refused', text: t(REFUSALS[(error as TallyroomError).code]) });
    }
  }

  function stored(): Outcome | undefined {
    if (!player || draft !== null) return undefined;
    return player.state === 'visible'
      ? { status: 'counted', text: t('saved') }
      : { status: 'waiting', text: t(player.state) };
  }

  return (
    <form class="voter-nickname" onSubmit={save}>
      <p class="muted small">{t('nicknameHint')}</p>
      <div class="field-and-button">
        <TextField label={t('nickname')} value={draft ?? player?.name ?? ''} limit={LIMITS.name} onInput={setDraft} />
        <button type="submit" class="button" aria-disabled={!valid}>
          {t('save')}
        </button>
      </div>
      <OutcomeLine outcome={attempt ?? stored()} />
    </form>
  );
}
