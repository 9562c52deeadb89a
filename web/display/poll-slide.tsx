import type { JSX } from 'preact';
import { type Poll, type RoomClient, type RoomState, resultsOf } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { PollResults } from '../kinds/poll-results.tsx';
import { Countdown } from '../parts/countdown.tsx';
import { PollStatus } from '../parts/poll-status.tsx';
import { Heading } from './heading.tsx';

interface PollSlideProps {
  poll: Poll;
  state: RoomState;
  list: RoomClient['list'];
}

export function PollSlide({ poll, state, list }: PollSlideProps): JSX.Element {
  const t = useTranslator();
  return (
    <>
      <div class="display-status">
        <PollStatus poll={poll} />
        <b>{t('voters', { n: resultsOf(state, poll)?.voters ?? 0 })}</b>
        <Countdown state={state} poll={poll} />
      </div>
      <Heading text={poll.title} />
      <PollResults state={state} poll={poll} list={list} />
    </>
  );
}
