import type { Kind, Poll, ResultsSetting } from 'tallyroom-client';

export const KINDS: Record<Kind, { name: string; purpose: string }> = {
  choice: { name: 'Multiple choice', purpose: 'Pick one option, or several.' },
  words: { name: 'Word cloud', purpose: 'Short answers that grow as they repeat.' },
  board: { name: 'Q&A board', purpose: 'Send in questions or ideas, and upvote them.' },
  quiz: { name: 'Quiz', purpose: 'A right answer, points and a leaderboard.' },
  scale: { name: 'Scale', purpose: 'Rate with stars or a number.' },
  ranking: { name: 'Ranking', purpose: 'Put options in order of preference.' },
  text: { name: 'Open text', purpose: 'Answers in people’s own words, on a wall.' },
};

/** Each ends the sentence "The audience sees the results…". */
export const RESULTS: Record<ResultsSetting, string> = {
  live: 'Live, as votes arrive',
  'after-vote': 'After they have voted',
  'after-close': 'When voting closes',
  host: 'When I reveal them',
};

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

/** What keeps the results from the audience just now, if anything. */
export function secrecyOf(poll: Poll): string | undefined {
  if ('moderation' in poll && poll.moderation === 'private') return 'Private: only hosts see what people send.';
  if (poll.results === 'host' && !poll.revealed) return 'Hidden from the audience until you reveal the results.';
  if (poll.status === 'closed') return undefined;
  if (poll.kind === 'quiz' || poll.results === 'after-close') return 'Hidden from the audience until voting closes.';
  return poll.results === 'after-vote'
    ? 'People see the results once they vote; the display, once it closes.'
    : undefined;
}
