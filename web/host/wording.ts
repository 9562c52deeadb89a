import type { Kind, Moderation, Poll, Results, ResultsSetting } from 'tallyroom-client';

// An import accepts these names of kinds and settings too, so the server loads this file.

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

export const MODERATION: Record<Moderation, string> = {
  none: 'Appears at once',
  approve: 'Waits for my approval',
  private: 'Is for hosts only',
};

export const STYLES = { numbers: 'A number', stars: 'Stars' };

/** The labels of the editor's fields. */
export const SETTINGS = {
  style: 'People answer with',
  min: 'From',
  max: 'To',
  minLabel: 'Label for the low end',
  maxLabel: 'Label for the high end',
  maxChoices: 'Options each person may pick',
  points: 'Points for being right',
  speedPoints: 'Extra points for speed',
  maxWords: 'Entries for each person',
  moderation: 'What people write',
  results: 'The audience sees results',
  seconds: 'Countdown in seconds',
  audienceItems: 'People may add their own items',
  allowChange: 'People may change their answer',
};

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

/** A board that takes the audience's questions, rather than only votes on the host's list. */
export const isQuestionBoard = (poll: Poll): boolean => poll.kind === 'board' && poll.audienceItems;

/** How much a poll has gathered: questions for a Q&A, since those who only ask are no voters, and otherwise voters. */
export function gatheredBy(poll: Poll, results: Results | undefined): string {
  if (!isQuestionBoard(poll)) return count(results?.voters ?? 0, 'voter');
  return count(results?.kind === 'board' ? results.total : 0, 'question');
}

/** What keeps the results from the audience just now, if anything. */
export function secrecyOf(poll: Poll): string | undefined {
  if ('moderation' in poll && poll.moderation === 'private') return 'Private: only hosts see what people send.';
  if (poll.withheld) return 'Hidden from the audience while another round of this question is open.';
  if (poll.results === 'host' && !poll.revealed) return 'Hidden from the audience until you reveal the results.';
  if (poll.status === 'closed') return undefined;
  if (isQuestionBoard(poll) && poll.results === 'after-close') return 'Upvotes are hidden until the Q&A closes.';
  if (poll.kind === 'quiz' || poll.results === 'after-close') return 'Hidden from the audience until voting closes.';
  return poll.results === 'after-vote'
    ? 'People see the results once they vote; the display, once it closes.'
    : undefined;
}
