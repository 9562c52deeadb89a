import isEqual from 'fast-deep-equal';
import type { PollDoc } from '../documents.ts';
import type { Answer } from '../kinds/index.ts';

interface Choice {
  answer: Answer | null;
  seq: number;
}

/** `repeat` changes nothing, `renumber` stores only the new `seq`, and `apply` stores the vote. The rest refuse it. */
export type Decision = 'repeat' | 'renumber' | 'apply' | 'superseded' | 'poll_closed' | 'already_voted';

/** What becomes of a vote, given the voter's stored ballot. Both answers are in canonical form. */
export function decide(
  poll: Pick<PollDoc, 'status' | 'allowChange'>,
  stored: Choice | undefined,
  vote: Choice,
): Decision {
  const sameAnswer = stored !== undefined && isEqual(stored.answer, vote.answer);
  if (stored && stored.seq >= vote.seq) return stored.seq === vote.seq && sameAnswer ? 'repeat' : 'superseded';
  if (poll.status !== 'open') return 'poll_closed';
  if (sameAnswer) return 'renumber';
  return stored && stored.answer !== null && !poll.allowChange ? 'already_voted' : 'apply';
}
