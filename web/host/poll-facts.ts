import type { Poll, Results } from 'tallyroom-client';
import { count } from './count.ts';

/** A board that takes the audience's questions, rather than only votes on the host's list. */
export const isQuestionBoard = (poll: Poll): boolean => 'audienceItems' in poll && poll.audienceItems;

/** How much a poll has gathered: questions for a Q&A, since those who only ask are no voters, and otherwise voters. */
export function gatheredBy(poll: Poll, results: Results | undefined): string {
  if (!isQuestionBoard(poll)) return count(results?.voters ?? 0, 'voter');
  return count(results?.kind && 'total' in results ? results.total : 0, 'question');
}

/** What keeps the results from the audience just now, if anything. */
export function secrecyOf(poll: Poll): string | undefined {
  if ('moderation' in poll && poll.moderation === 'private') return 'Private: only hosts see what people send.';
  if (poll.withheld) return 'Hidden from the audience while another round of this question is open.';
  if (poll.results === 'host' && !poll.revealed) return 'Hidden from the audience until you reveal the results.';
  if (poll.status === 'closed') return undefined;
  if (isQuestionBoard(poll) && poll.results === 'after-close') return 'Upvotes are hidden until the Q&A closes.';
  if (poll.scored || poll.results === 'after-close') return 'Hidden from the audience until voting closes.';
  return poll.results === 'after-vote'
    ? 'People see the results once they vote; the display, once it closes.'
    : undefined;
}
