import type { Collection, Filter } from 'mongodb';
import type { ItemDoc, PollDoc, RoomDoc } from '../../model/documents.ts';
import type { Runoff } from '../../model/index.ts';
import { hasBallotPerItem, moderationOf } from '../../model/kinds/index.ts';
import { lastPlace } from '../../model/kinds/runoff.ts';
import { hiddenMark } from '../../model/voting/item-ids.ts';
import type { RowChange } from '../../model/voting/rows.ts';
import { readByIds, type Scope, saveRows } from './collections.ts';
import { SCORED } from './polls.ts';
import { prepareCollections } from './prepare.ts';
import { readEligible } from './turnout.ts';

const BATCH = 200;

async function convertRooms(tx: Scope, rooms: RoomDoc[]): Promise<RoomDoc[]> {
  const quizzes = { room: { $in: rooms.map(({ _id }) => _id) }, ...SCORED };
  const withQuiz = await tx.polls.distinct('room', quizzes, { session: tx.session });
  return rooms.map((room) => ({
    ...room,
    place: null,
    wordList: true,
    heldWords: [],
    hasQuiz: withQuiz.includes(room._id),
  }));
}

function convertPoll(poll: PollDoc): PollDoc {
  const runoff = poll.conclusion?.runoff as Runoff | undefined;
  const rounds = runoff?.rounds.map((round, index, all) =>
    round.eliminated ? { ...round, tieBreak: lastPlace(round.counts, all.slice(0, index)).tieBreak } : round,
  );
  return {
    ...poll,
    history: [],
    withheld: false,
    itemCounts: { ...poll.itemCounts, private: 0 },
    format1Words: 'maxWords' in poll.settings && poll.lastOrder > 0 ? true : undefined,
    conclusion: runoff && rounds ? { runoff: { ...runoff, rounds } } : poll.conclusion,
  };
}

/** Format 1 did not record who was invited at a poll's close, so its turnout gets the base of today. */
async function convertPolls(tx: Scope, polls: PollDoc[]): Promise<PollDoc[]> {
  const converted = polls.map(convertPoll);
  for (const poll of converted) if (poll.status === 'closed') poll.eligibleAtClose = await readEligible(tx, poll);
  return converted;
}

/** Format 1 did not record which text was sent as private, so all the audience's text in a private poll counts as such. */
function convertItem(item: ItemDoc, poll: PollDoc): ItemDoc {
  if (moderationOf(poll) === 'private' && (item.author !== undefined || !hasBallotPerItem(poll))) {
    return { ...item, private: true, state: item.state === 'hidden' ? 'hidden' : 'private' };
  }
  return item.state === 'hidden' ? { ...item, hiddenAs: hiddenMark(poll, item.text) } : item;
}

async function convertItems(tx: Scope, items: ItemDoc[]): Promise<ItemDoc[]> {
  const polls = await readByIds(
    tx,
    tx.polls,
    items.map((item) => item.poll),
  );
  const recounted = new Set<PollDoc>();
  const converted = items.map((item) => {
    // Without its poll, it is a leftover of a deletion.
    const poll = polls.get(item.poll);
    const after = poll ? convertItem(item, poll) : item;
    if (poll && after.state !== item.state) {
      poll.itemCounts[item.state] -= 1;
      poll.itemCounts[after.state] += 1;
      recounted.add(poll);
    }
    return after;
  });
  await saveRows(
    tx,
    tx.polls,
    [...recounted].map((poll) => ({ _id: poll._id, before: poll, after: poll })),
  );
  return converted;
}

/** Converts the next batch of one collection, and returns its last id. */
async function convertBatch<Doc extends { _id: string }>(
  tx: Scope,
  collection: Collection<Doc>,
  after: string,
  convert: (docs: Doc[]) => Doc[] | Promise<Doc[]>,
): Promise<string | undefined> {
  const following = { _id: { $gt: after } } as Filter<Doc>;
  const docs = (await collection
    .find(following, { session: tx.session, sort: '_id', limit: BATCH })
    .toArray()) as Doc[];
  const changes = (await convert(docs)).map(
    (doc, index): RowChange<Doc> => ({ _id: doc._id, before: docs[index], after: doc }),
  );
  await saveRows(
    tx,
    collection,
    changes.filter((change) => change.before !== change.after),
  );
  return docs.at(-1)?._id;
}

const STAGES: Array<(tx: Scope, after: string) => Promise<string | undefined>> = [
  (tx, after) => convertBatch(tx, tx.rooms, after, (rooms) => convertRooms(tx, rooms)),
  (tx, after) => convertBatch(tx, tx.polls, after, (polls) => convertPolls(tx, polls)),
  (tx, after) => convertBatch(tx, tx.items, after, (items) => convertItems(tx, items)),
];

/** How far it has got is `stage/id`. */
export const toFormat2 = {
  prepare: prepareCollections,
  async step(tx: Scope, after: string): Promise<string | null> {
    const [number, id = ''] = after.split('/');
    const stage = Number(number);
    const last = await STAGES[stage]?.(tx, id);
    if (last !== undefined) return `${stage}/${last}`;
    return stage + 1 < STAGES.length ? `${stage + 1}/` : null;
  },
};
