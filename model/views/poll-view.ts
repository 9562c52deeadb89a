import type { PollDoc } from '../documents.ts';
import type { Poll } from '../index.ts';
import { kindOf } from '../kinds/index.ts';
import { seesResults, type Viewer } from './visibility.ts';

export function pollView(poll: PollDoc, viewer: Viewer): Poll {
  const { score } = kindOf(poll);
  const keyIsSecret = score !== undefined && !seesResults(poll, viewer);
  return {
    id: poll._id,
    version: poll.version,
    edition: poll.edition,
    kind: poll.kind,
    title: poll.title,
    status: poll.status,
    options: poll.options,
    results: poll.results,
    allowChange: poll.allowChange,
    revealed: poll.revealed,
    position: poll.position,
    seconds: poll.seconds,
    deadline: poll.deadline,
    openedAt: poll.openedAt,
    closedAt: poll.closedAt,
    round: poll.round,
    previous: poll.previous,
    series: poll.series,
    withheld: poll.withheld,
    history: keyIsSecret ? poll.history.filter(({ what }) => what !== 'correct') : poll.history,
    ...(keyIsSecret ? score.withoutSolution(poll.settings) : poll.settings),
  } as Poll;
}
