import type { ItemDoc, ParticipantDoc, PollDoc } from '../../../model/documents.ts';
import { LIMITS, type NewItem } from '../../../model/index.ts';
import { invalid } from '../../../model/input/parse.ts';
import { hasBallotPerItem } from '../../../model/kinds/index.ts';
import { orRefusal, Refusal } from '../../../model/refusal.ts';
import { type PollRef, rowId } from '../../../model/row-ids.ts';
import { doneElsewhere, isOwn } from '../../../model/visibility.ts';
import { checkEdition } from '../../../model/voting/check-vote.ts';
import { ItemEdits } from '../../../model/voting/item-edits.ts';
import { hostItemId } from '../../../model/voting/item-ids.ts';
import { Rows } from '../../../model/voting/rows.ts';
import { newSecret } from '../../access/secrets.ts';
import type { Scope } from '../../storage/collections.ts';
import { readItems, readParticipants, saveItems, saveParticipants } from '../../storage/items.ts';
import { readPoll } from '../../storage/polls.ts';
import type { Writer } from '../commit-queue.ts';
import { exceptRevoked, type Revocable } from '../invites/revoking.ts';
import { closeIfDue } from '../polls/closing.ts';
import type { Services } from '../services.ts';
import { recordItems } from '../webhook-events.ts';
import { readScreening } from './screening.ts';

/** An item on its way to a board. Without an `author` it is the host's. */
export interface ItemSubmission
  extends PollRef,
    Revocable,
    Pick<ItemDoc, 'id' | 'text' | 'author' | 'device' | 'name' | 'key'> {
  edition?: number | undefined;
}

export interface Submitted {
  /** At the version that holds the item. */
  poll: PollDoc;
  item: ItemDoc;
  created: boolean;
}

function countSubmission(
  poll: PollDoc,
  participants: Rows<ParticipantDoc>,
  author: string,
  { id: item, edition }: ItemSubmission,
): void {
  if (poll.status !== 'open') throw new Refusal('poll_closed', 'This poll is not open.');
  checkEdition(poll, edition);
  if ('audienceItems' in poll.settings && !poll.settings.audienceItems) {
    throw new Refusal('forbidden', 'Only the host adds items to this board.');
  }
  const _id = rowId(poll._id, author);
  const { ballots = 0, items = [], device } = participants.get(_id) ?? {};
  if (items.length >= LIMITS.itemsPerVoter) {
    throw new Refusal('forbidden', `A voter can add at most ${LIMITS.itemsPerVoter} items to a board.`);
  }
  participants.put({ _id, ballots, items: [...items, item], device });
}

async function commit(
  tx: Scope,
  poll: PollDoc,
  batch: ItemSubmission[],
  now: number,
): Promise<Array<Submitted | Refusal>> {
  const authors = batch.flatMap(({ author }) => (author ? [rowId(poll._id, author)] : []));
  const ids = batch.map((submission) => submission.id);
  const edits = new ItemEdits(poll, new Rows(await readItems(tx, poll._id, ids)));
  const participants = new Rows(await readParticipants(tx, authors));

  const screen = await readScreening(
    tx,
    poll,
    batch.map(({ text }) => text),
  );

  const outcomes = batch.map((submission) =>
    orRefusal(() => {
      const { id, text, author, device, name, key } = submission;
      if (!hasBallotPerItem(poll)) throw invalid('poll', 'Only a board takes items');
      const stored = edits.get(id);
      if (stored && !isOwn(stored, submission)) throw doneElsewhere();
      if (stored) return { item: stored, created: false };
      if (author) countSubmission(poll, participants, author, submission);
      else if (poll.status === 'closed') throw new Refusal('poll_closed', 'This poll is closed.');
      const state = author ? screen(text, name) : 'visible';
      return { item: edits.add({ id, text, author, device, name, key, state, createdAt: now }), created: true };
    }),
  );

  const saved = { ...poll, version: await saveItems(tx, poll, edits) };
  await saveParticipants(tx, participants);
  const added = outcomes.flatMap((outcome) => (outcome instanceof Refusal || !outcome.created ? [] : [outcome.item]));
  await recordItems(tx, saved, added, now);
  return outcomes.map((outcome) => (outcome instanceof Refusal ? outcome : { ...outcome, poll: saved }));
}

const SUBMISSIONS: Writer<ItemSubmission, Submitted> = {
  async write(tx, batch, now) {
    const poll = await closeIfDue(tx, await readPoll(tx, batch[0] as PollRef), now);
    return exceptRevoked(tx, batch, (submissions) => commit(tx, poll, submissions, now));
  },
};

/** The caller has made sure that the poll is in the room. */
export function submitItem({ commits }: Pick<Services, 'commits'>, submission: ItemSubmission): Promise<Submitted> {
  return commits.add(SUBMISSIONS, submission.poll, submission);
}

export async function addHostItem(services: Services, ref: PollRef, item: NewItem): Promise<Submitted> {
  await readPoll(services.store, ref);
  return submitItem(services, { ...ref, id: hostItemId(item.key ?? newSecret()), ...item });
}
