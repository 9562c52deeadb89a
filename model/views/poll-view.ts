import type { PollDoc } from '../documents.ts';
import { isScored, kindOf } from '../kinds/index.ts';
import type { Poll } from '../polls.ts';
import { seesResults, type Viewer } from './visibility.ts';

export function pollView(poll: PollDoc, viewer: Viewer): Poll {
  const { settings } = kindOf(poll);
  const shows = (name: string): boolean => !settings[name]?.secret || !isScored(poll) || seesResults(poll, viewer);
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
    scored: isScored(poll),
    position: poll.position,
    seconds: poll.seconds,
    deadline: poll.deadline,
    openedAt: poll.openedAt,
    closedAt: poll.closedAt,
    round: poll.round,
    previous: poll.previous,
    series: poll.series,
    withheld: poll.withheld,
    history: poll.history.filter(({ what }) => shows(what)),
    ...Object.fromEntries(Object.entries(poll.settings).filter(([name]) => shows(name))),
  } as Poll;
}
