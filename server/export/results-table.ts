import type { PollStatus, ShownResults } from 'tallyroom-client/protocol';
import { kindOf } from '../kinds/index.ts';
import type { Table } from '../sheets/table.ts';
import type { Scope } from '../storage/collections.ts';
import type { ItemState, PollDoc } from '../storage/documents.ts';
import { scanItemsByVotes } from '../storage/unlinked.ts';
import { resultsView } from '../views/results-view.ts';
import { type Figure, layoutOf } from './kind-layouts.ts';
import { LABEL_HEADINGS, labelCells, labelOf, type PollLabel } from './poll-label.ts';

interface ItemFigure extends Figure {
  state?: ItemState;
  /** The name that an item's author chose to show. */
  name?: string;
}

interface ResultRecord extends PollLabel, Omit<ItemFigure, 'outOf'> {
  status: PollStatus;
  percent?: number;
  outOf?: number;
}

async function* figuresOf(snapshot: Scope, poll: PollDoc): AsyncGenerator<ItemFigure> {
  yield { measure: 'voters', value: poll.voters };
  const results = resultsView({ poll, leading: [], newest: [], queue: [] }, 'host') as ShownResults;
  yield* layoutOf(poll).figures?.(poll, results) ?? [];
  if (!kindOf(poll).items) return;
  for await (const { text, votes, state, name } of scanItemsByVotes(snapshot, poll._id)) {
    yield { measure: 'votes', answer: text, value: votes, outOf: 'voters', state, name };
  }
}

async function* readResults(snapshot: Scope, polls: PollDoc[]): AsyncGenerator<ResultRecord> {
  for (const poll of polls) {
    for await (const figure of figuresOf(snapshot, poll)) {
      const outOf = figure.outOf === 'voters' ? poll.voters : figure.outOf;
      const percent = outOf ? Math.round((1000 * (figure.value ?? 0)) / outOf) / 10 : undefined;
      yield { ...labelOf(poll), status: poll.status, ...figure, percent, outOf };
    }
  }
}

export function resultsTable(snapshot: Scope, polls: PollDoc[]): Table<ResultRecord> {
  return {
    name: 'Results',
    headings: [
      ...LABEL_HEADINGS,
      'Status',
      'Measure',
      'Answer',
      'Against',
      'Value',
      'Percent',
      'Out of',
      'State',
      'Name',
    ],
    records: readResults(snapshot, polls),
    cells: ({ status, measure, answer, against, value, percent, outOf, state, name, ...label }) => [
      ...labelCells(label),
      ...[status, measure, answer, against, value, percent, outOf, state, name].map((cell) => cell ?? null),
    ],
  };
}
