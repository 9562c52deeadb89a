import type { JSX } from 'preact';
import { type Poll, type RoomState, resultsOf } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { AnswerForm } from '../kinds/answer-form.tsx';
import { viewOf } from '../kinds/index.ts';
import { PollResults } from '../kinds/poll-results.tsx';
import { Countdown } from '../parts/countdown.tsx';
import { PollStatus } from '../parts/poll-status.tsx';
import { Nickname } from './nickname.tsx';
import { type LiveVoter, Standings } from './standings.tsx';

const LONG_TITLE = 120;

export function PollHeading({ poll, state }: { poll: Poll; state: RoomState }): JSX.Element {
  return (
    <>
      <div class="voter-status" data-timed={poll.status === 'open' && poll.deadline !== null}>
        <PollStatus poll={poll} />
        <Countdown state={state} poll={poll} />
      </div>
      <h2 class="voter-question" dir="auto" data-long={poll.title.length > LONG_TITLE}>
        {poll.title}
      </h2>
    </>
  );
}

/** The question, the form, and below all that can be tapped, the results. */
export function PollSection({ poll, voter }: { poll: Poll; voter: LiveVoter }): JSX.Element {
  const t = useTranslator();
  const { state, client } = voter;
  const { describe, scored } = viewOf(poll);
  const ranked = scored && poll.status === 'closed' && state.leaderboard !== null;
  return (
    <>
      <PollHeading poll={poll} state={state} />
      <AnswerForm poll={poll} voter={voter} />
      {scored && !ranked && <Nickname voter={voter} />}
      {describe && (
        <section class="card stack voter-results">
          <div class="voter-results-heading">
            <h3>{t('results')}</h3>
            <span class="muted small">{t('voters', { n: resultsOf(state, poll)?.voters ?? 0 })}</span>
          </div>
          <PollResults state={state} poll={poll} list={client.list} />
        </section>
      )}
      {ranked && <Standings voter={voter} />}
    </>
  );
}
