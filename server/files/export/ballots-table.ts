import type { ItemDoc, ItemState, PollDoc } from '../../../model/documents.ts';
import { hasBallotPerItem, kindOf } from '../../../model/kinds/index.ts';
import { ballotKey, rowId } from '../../../model/row-ids.ts';
import { backedItems } from '../../../model/voting/contribution.ts';
import type { Scope } from '../../storage/collections.ts';
import { scanEqualBallots } from '../../storage/export-scans.ts';
import { readItems } from '../../storage/items.ts';
import type { Table } from '../sheets/table.ts';
import { answerCells, changesIn, LABEL_HEADINGS, labelCells, labelOf, type PollLabel } from './poll-cells.ts';

interface BallotRecord extends PollLabel {
  answer: Array<string | number>;
  /** For the audience's text: the state of each entry of the answer. */
  states?: ItemState[];
  /** What happened to the poll after its first vote. */
  changes?: string;
}

async function* readPollBallots(snapshot: Scope, poll: PollDoc): AsyncGenerator<BallotRecord> {
  const perItem = hasBallotPerItem(poll);
  const changes = changesIn(poll);
  const moderated = poll.itemCounts.pending + poll.itemCounts.hidden + poll.itemCounts.private > 0;
  // One voter's text may be hidden while the same text from another is not.
  for await (const batch of scanEqualBallots(snapshot, poll._id, { apart: moderated && !perItem })) {
    const backed = batch.map((equal) => backedItems(poll, ballotKey(equal.sample), equal).map(({ id }) => id));
    const known =
      perItem || moderated ? await readItems(snapshot, poll._id, backed.flat()) : new Map<string, ItemDoc>();
    for (const [index, { answer, ballots }] of batch.entries()) {
      const items = (backed[index] ?? []).map((id) => known.get(rowId(poll._id, id)));
      const record: BallotRecord = {
        ...labelOf(poll),
        answer: perItem ? items.map((item) => item?.text ?? '') : answerCells(poll, answer),
        states: items.length > 0 ? items.map((item) => item?.state ?? 'visible') : undefined,
        changes,
      };
      for (let copy = 0; copy < ballots; copy++) yield record;
    }
  }
}

async function* readBallots(snapshot: Scope, polls: PollDoc[]): AsyncGenerator<BallotRecord> {
  for (const poll of polls) if (poll.status !== 'draft') yield* readPollBallots(snapshot, poll);
}

export function ballotsTable(snapshot: Scope, polls: PollDoc[]): Table<BallotRecord> {
  const width = Math.max(1, ...polls.map((poll) => kindOf(poll).sheet.width?.(poll) ?? 1));
  const places = [...Array(width).keys()];
  const changed = polls.some(changesIn);
  return {
    name: 'Ballots',
    headings: [
      ...LABEL_HEADINGS,
      'State',
      ...places.map((place) => `Answer ${place + 1}`),
      ...(changed ? ['Changes'] : []),
    ],
    records: readBallots(snapshot, polls),
    cells: (record) => [
      ...labelCells(record),
      record.states?.join('; ') ?? null,
      ...places.map((place) => record.answer[place] ?? null),
      ...(changed ? [record.changes ?? null] : []),
    ],
  };
}
