import type { Role } from '../access/identify.ts';
import { hasBallotPerItem, kindOf, moderationOf } from '../kinds/index.ts';
import type { ItemDoc, PollDoc } from '../storage/documents.ts';

// Who may see what is decided here, and nowhere else.

/** Who is looking at a poll. `voted` is a voter who has a ballot with an answer in it. */
export type Viewer = Role | 'voted';

export function seesPoll(poll: PollDoc, viewer: Viewer): boolean {
  return viewer === 'host' || poll.status !== 'draft';
}

export function seesResults(poll: PollDoc, viewer: Viewer): boolean {
  if (viewer === 'host') return true;
  const closed = poll.status === 'closed';
  if (kindOf(poll).score && !closed) return false;
  switch (poll.results) {
    case 'live':
      return true;
    case 'after-vote':
      return closed || viewer === 'voted';
    case 'after-close':
      return closed;
    case 'host':
      return poll.revealed;
  }
}

/** Whether a poll has a right answer that the audience has been shown. From then on it counts on the leaderboard. */
export function solutionIsOut(poll: PollDoc): boolean {
  return kindOf(poll).score !== undefined && seesResults(poll, 'display');
}

/** Words and open answers are themselves the results. A board's items are what there is to vote on. */
export function seesItems(poll: PollDoc, viewer: Viewer): boolean {
  if (viewer === 'host') return true;
  if (!seesPoll(poll, viewer) || moderationOf(poll) === 'private') return false;
  return hasBallotPerItem(poll) || seesResults(poll, viewer);
}

export function seesItem(poll: PollDoc, item: ItemDoc, viewer: Viewer, voter?: string): boolean {
  if (viewer === 'host' || (voter !== undefined && item.author === voter)) return true;
  return item.state === 'visible' && seesItems(poll, viewer);
}
