import type { PollDoc } from '../documents.ts';
import { seesPoll } from './visibility.ts';

const RECENTLY_CLOSED = 10;

/** The polls in a voter's or a display's snapshot: the open ones, the last closed, and the current with its round before. */
export function listedPolls(polls: PollDoc[], current: string | null): PollDoc[] {
  const recent = polls
    .filter((poll) => poll.status === 'closed')
    .sort((a, b) => (b.closedAt ?? 0) - (a.closedAt ?? 0))
    .slice(0, RECENTLY_CLOSED);
  const onScreen = [current, polls.find((poll) => poll._id === current)?.previous];
  return polls.filter(
    (poll) =>
      seesPoll(poll, 'voter') && (poll.status === 'open' || recent.includes(poll) || onScreen.includes(poll._id)),
  );
}
