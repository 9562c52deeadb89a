import type { AnyBulkWriteOperation, Collection, Filter, OptionalUnlessRequiredId } from 'mongodb';
import type { PollDoc } from '../../model/documents.ts';
import { rowId } from '../../model/row-ids.ts';
import type { CheckedVote } from '../../model/voting/check-vote.ts';
import { backedItems } from '../../model/voting/contribution.ts';
import type { RowChange } from '../../model/voting/rows.ts';
import { Rows } from '../../model/voting/rows.ts';
import type { Tally, TallyRows } from '../../model/voting/tally.ts';
import type { Scope } from './collections.ts';
import { readByIds, saveRows } from './collections.ts';
import { addToPolls } from './polls.ts';

/** From this many replacements, one more round trip pays for itself. */
const MANY_REPLACEMENTS = 20;

/**
 * Reads what deciding and counting these votes needs, and no more. With `guessing`, a vote that seems to be its voter's
 * first is taken to have no ballot. In an open poll it is then inserted, so after a wrong guess the unique index aborts the transaction.
 */
export async function readVoteRows(
  tx: Scope,
  polls: ReadonlyMap<string, PollDoc>,
  votes: CheckedVote[],
  guessing: boolean,
): Promise<TallyRows> {
  const pollOf = (vote: CheckedVote): PollDoc => polls.get(vote.poll) as PollDoc;
  const participantIds = votes.flatMap(({ poll, voter, item }) => (item === undefined ? [] : [rowId(poll, voter)]));
  const participants = await readByIds(tx, tx.participants, participantIds);

  function mayHaveBallot(vote: CheckedVote): boolean {
    // A voter's first ballot on a board makes them a participant.
    if (vote.item !== undefined) return participants.has(rowId(vote.poll, vote.voter));
    return !(guessing && vote.seemsFirst && pollOf(vote).status === 'open');
  }
  const ballots = await readByIds(
    tx,
    tx.ballots,
    votes.filter(mayHaveBallot).map((vote) => vote.ballotId),
  );

  const itemIds = votes.flatMap((vote) => {
    if (vote.item !== undefined) return [rowId(vote.poll, vote.item)];
    const backed = [vote, ballots.get(vote.ballotId)].flatMap((ballot) => backedItems(pollOf(vote), vote, ballot));
    return backed.map(({ id }) => rowId(vote.poll, id));
  });
  const items = await readByIds(tx, tx.items, itemIds);
  return { ballots: new Rows(ballots), items: new Rows(items), participants: new Rows(participants) };
}

export async function saveVotes(tx: Scope, changed: Tally[], rows: TallyRows): Promise<void> {
  if (changed.length === 0) return;
  // The polls go first, so that a conflict costs little.
  await addToPolls(tx, changed);
  await saveUnindexed(tx, tx.ballots, rows.ballots.changes);
  await saveCounted(tx, tx.items, rows.items.changes, 'votes');
  await saveUnindexed(tx, tx.participants, rows.participants.changes);
}

// What follows stores the same as `saveRows`. MongoDB plans each replacement on its own, so for a crowd it is faster.

/** For documents that mostly change by a small count. Those that change alike share one update. */
async function saveCounted<Doc extends { _id: string }>(
  tx: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
  counter: keyof Doc & string,
): Promise<void> {
  const alike = new Map<string, { ids: string[]; update: object }>();
  for (const { _id, before, after } of changes) {
    if (!before || !after) continue;
    const fields = Object.entries(after).filter(
      ([key, value]) => key !== counter && value !== before[key as keyof Doc],
    );
    const update = {
      $set: Object.fromEntries(fields),
      $inc: { [counter]: Number(after[counter]) - Number(before[counter]) },
    };
    const key = JSON.stringify(update);
    if (!alike.has(key)) alike.set(key, { ids: [], update });
    alike.get(key)?.ids.push(_id);
  }
  const addedOrDeleted = changes.filter(({ before, after }) => !before || !after);
  await saveRows(tx, collection, addedOrDeleted);
  const writes = [...alike.values()].map(({ ids, update }) => ({
    updateMany: { filter: { _id: { $in: ids } }, update },
  }));
  if (writes.length === 0) return;
  await collection.bulkWrite(writes as Array<AnyBulkWriteOperation<Doc>>, { session: tx.session });
}

/** For a collection with no index but `_id`. Many documents are deleted at once, and inserted again. */
async function saveUnindexed<Doc extends { _id: string }>(
  tx: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
): Promise<void> {
  const stale = changes.flatMap(({ _id, before }) => (before ? [_id] : []));
  if (stale.length < MANY_REPLACEMENTS) return saveRows(tx, collection, changes);
  const { session } = tx;
  await collection.deleteMany({ _id: { $in: stale } } as Filter<Doc>, { session });
  const docs = changes.flatMap(({ after }) => (after ? [after] : []));
  if (docs.length === 0) return;
  await collection.insertMany(docs as Array<OptionalUnlessRequiredId<Doc>>, { session, ordered: false });
}
