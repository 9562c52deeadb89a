import type { JSX } from 'preact';
import type { Poll, Results, RoomClient } from 'tallyroom-client';

export interface ResultsChartProps {
  poll: Poll;
  results: Results | undefined;
  /** A client's `list`, to page past the leading items. */
  list?: RoomClient['list'];
}

/** The results of a poll of any kind, without its title. It scales with the font size. */
export function ResultsChart({ results }: ResultsChartProps): JSX.Element {
  return <p>{results?.voters}</p>;
}
