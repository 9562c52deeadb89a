import type { JSX } from 'preact';
import { type Poll, pollOf, type RoomClient, type RoomState, resultsOf } from 'tallyroom-client';
import { ResultsChart } from './results-chart.tsx';

interface PollResultsProps {
  state: RoomState;
  poll: Poll;
  list?: RoomClient['list'];
  besideForm?: boolean;
}

/** A poll's results from a client's state, beside those of the round before if the client may see them. */
export function PollResults({ state, poll, ...rest }: PollResultsProps): JSX.Element {
  const results = resultsOf(state, poll);
  // A formal ballot's check covers one round, so no other stands under its verdict.
  const before = poll.formal && rest.besideForm ? undefined : pollOf(state, poll.previous);
  const earlier = before && resultsOf(state, before);
  // While this round is hidden, the last one would sway it, or give a quiz's answer away.
  const alike = before && ({ ...before, ...('chart' in poll && { chart: poll.chart }) } as Poll);
  const mayCompare = earlier?.kind && results?.kind && ('correct' in poll || !(before && 'correct' in before));
  const previous = alike && mayCompare ? { poll: alike, results: earlier } : undefined;
  return <ResultsChart poll={poll} results={results} previous={previous} {...rest} />;
}
