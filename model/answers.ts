import type { Kind } from './polls.ts';

/** What an answer is for each kind of poll. */
export interface Answers {
  /** Option ids, 1 to `maxChoices`. Their order means nothing. */
  choice: string[];
  /** Option ids, best first. Some may be left out. */
  ranking: string[];
  /** A whole number from `min` to `max`. */
  scale: number;
  /** 1 to `maxWords` short entries. */
  words: string[];
  text: string;
  /** An upvote for the ballot's `item`. */
  board: true;
  /** Option ids, as for `choice`. */
  quiz: string[];
}

/** An answer to a poll of the given kind. */
export type Answer<K extends Kind = Kind> = Answers[K];

/** A voter's one ballot in a poll, or on a board for one item. */
export interface Ballot<K extends Kind = Kind> {
  poll: string;
  item?: string;
  /** Null once retracted. */
  answer: Answer<K> | null;
  /** Raised with each new choice, repeated on a retry. The highest wins. */
  seq: number;
}

/** Stands for a voter's ballots in a poll that were cast on another device, which alone may read or change them. */
export interface BallotElsewhere {
  poll: string;
  elsewhere: true;
}

/** A ballot on its way to the server. */
export interface Vote<K extends Kind = Kind> extends Ballot<K> {
  /** The poll's `edition` when the voter chose. If the poll has since come to mean something else, the vote is refused. */
  edition?: number;
}

/** In a quiz with one choice, any right option will do. With several, the answer must be all of them and no other. */
export function isRightAnswer(
  { correct, maxChoices }: { correct: string[]; maxChoices: number },
  answer: string[],
): boolean {
  return answer.every((id) => correct.includes(id)) && (maxChoices === 1 || answer.length === correct.length);
}
