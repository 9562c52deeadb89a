import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { pollOf, type Room, type RoomState } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { Icon } from '../parts/icon.tsx';
import { NotCounted } from './not-counted.tsx';
import { PollSection } from './poll-section.tsx';
import { type LiveVoter, Standings } from './standings.tsx';

const LEADERBOARD = 'leaderboard';

/** What a voter can turn to, with what the host is showing first: poll ids, or the leaderboard. */
function entriesOf(state: RoomState, room: Room, picked: string | undefined): string[] {
  const open = state.polls.filter(({ status }) => status === 'open').map(({ id }) => id);
  const polls = [room.current, ...open, picked].flatMap((id) => pollOf(state, id)?.id ?? []);
  return [...new Set(room.screen === 'leaderboard' ? [LEADERBOARD, ...polls] : polls)];
}

function Waiting(): JSX.Element {
  const t = useTranslator();
  return (
    <div class="splash">
      <Icon name="check" />
      <h2>{t('waitingTitle')}</h2>
      <p class="muted">{t('waitingText')}</p>
    </div>
  );
}

/** One thing at a time, so that its results have nothing to push about. The voter's pick lasts until the host moves on. */
export function Agenda({ room, voter }: { room: Room; voter: LiveVoter }): JSX.Element {
  const t = useTranslator();
  const { state } = voter;
  const lead = room.screen === 'leaderboard' ? LEADERBOARD : pollOf(state, room.current)?.id;
  const [picked, pick] = useState<string>();
  useLayoutEffect(() => pick(undefined), [lead]);

  const entries = entriesOf(state, room, picked);
  const shown = entries.find((id) => id === picked) ?? entries[0];
  const poll = pollOf(state, shown);
  const titleOf = (id: string): string => pollOf(state, id)?.title ?? t('leaderboard');
  useLayoutEffect(() => void scrollTo(0, 0), [shown, poll?.status]);

  return (
    <>
      {entries.length > 1 && (
        <nav class="voter-agenda" aria-label={t('polls')}>
          {entries.map((id) => (
            <button key={id} type="button" dir="auto" aria-current={id === shown} onClick={() => pick(id)}>
              {titleOf(id)}
            </button>
          ))}
        </nav>
      )}
      <main>
        <p class="visually-hidden" aria-live="polite">
          {poll && `${t(poll.status === 'open' ? 'open' : 'closed')}: ${poll.title}`}
        </p>
        <PollSection poll={poll} voter={voter} asksName={room.hasQuiz}>
          {shown === LEADERBOARD ? <Standings voter={voter} /> : <Waiting />}
        </PollSection>
        <NotCounted voter={voter} />
      </main>
    </>
  );
}
