import { isDeepStrictEqual } from 'node:util';
import type { PollDefinition, PollDoc } from '../../../model/documents.ts';
import { describePoll, redefinePoll } from '../../../model/editing/definition.ts';
import { correctionsBetween, historyWith } from '../../../model/editing/history.ts';
import { requireUnchanged } from '../../../model/input/expect.ts';
import { invalid } from '../../../model/input/parse.ts';
import { kindOf, moderationOf } from '../../../model/kinds/index.ts';
import { Refusal } from '../../../model/refusal.ts';
import { solutionIsOut } from '../../../model/views/visibility.ts';
import { addCounts } from '../../../model/voting/contribution.ts';
import { groupAnswers } from '../../storage/ballots.ts';
import type { Scope } from '../../storage/collections.ts';
import { hasQuizIn, type PollRef, readPolls, setOnPoll } from '../../storage/polls.ts';
import { readRoom, setOnRoom } from '../../storage/rooms.ts';
import { under } from '../../storage/row-ids.ts';
import type { Store } from '../../storage/store.ts';
import { purge } from '../../storage/trash.ts';
import { changePoll, type Services } from '../services.ts';
import { NO_ITEMS } from './add-polls.ts';
import { deadlineFrom } from './lifecycle.ts';
import { releaseAnswers } from './rounds.ts';

const ORDER_STEP = 10_000_000;

const meaningOf = (poll: PollDefinition): unknown => [poll.kind, kindOf(poll).meaning(poll)];
const wordingOf = ({ title, options, settings }: PollDefinition): unknown => [title, options, settings];

/** The fields that an edit sets. It is refused if it would alter what a ballot meant. */
function planEdit(poll: PollDoc, next: PollDefinition, now: number): Partial<PollDoc> {
  const fields: Partial<PollDoc> = { ...next };
  if (next.kind !== poll.kind) {
    if (poll.status !== 'draft') throw new Refusal('conflict', 'Only a draft can change its kind.');
    Object.assign(fields, NO_ITEMS);
  }
  const corrections = next.kind === poll.kind ? correctionsBetween(poll, next) : [];
  fields.history = historyWith(
    poll,
    corrections.map((correction) => ({ at: now, ...correction })),
  );
  if (!isDeepStrictEqual(wordingOf(next), wordingOf(poll))) fields.rewordedAt = now;
  // With no trace in the history, a vote on its way must not land on a label that its voter never saw.
  if (poll.voters === 0 && corrections.some(({ what }) => what !== 'title' && what !== 'correct'))
    fields.edition = poll.edition + 1;
  if (moderationOf(poll) === 'private' && moderationOf(next) !== 'private' && next.kind === poll.kind) {
    // Text on its way was written as private. And the next item's `order` must not count the private ones.
    Object.assign(fields, {
      edition: poll.edition + 1,
      lastOrder: (Math.floor(poll.lastOrder / ORDER_STEP) + 1) * ORDER_STEP,
    });
  }
  if (!isDeepStrictEqual(meaningOf(next), meaningOf(poll))) {
    if (poll.voters > 0) {
      throw new Refusal(
        'conflict',
        'People have voted, and this would change what they chose. Run the poll again instead.',
      );
    }
    const conclusion = poll.conclusion && (kindOf(next).conclude?.(next, []) ?? null);
    Object.assign(fields, { edition: poll.edition + 1, counters: {}, conclusion });
  }
  if (next.results !== poll.results) {
    if (solutionIsOut(poll))
      throw new Refusal('conflict', 'The right answer has been shown, and cannot be hidden again.');
    fields.revealed = false;
  }
  if (next.seconds !== poll.seconds && poll.status === 'open') fields.deadline = deadlineFrom(now, next.seconds);
  return fields;
}

function labelsIn({ options }: Record<string, unknown>): { options?: unknown[] } {
  return Array.isArray(options) ? { options: options.map((entry) => entry?.label ?? entry) } : {};
}

/** Counts the stored answers against a corrected key. */
async function countAgain(tx: Scope, poll: PollDoc): Promise<PollDoc> {
  const counters = new Map<string, number>();
  for (const { answer, ballots } of await groupAnswers(tx, poll._id)) addCounts(counters, poll, answer, ballots);
  return setOnPoll(tx, poll, { counters: Object.fromEntries(counters) });
}

export function editPoll(
  services: Services,
  ref: PollRef,
  changes: Record<string, unknown>,
  expect?: object,
): Promise<PollDoc> {
  return changePoll(services, ref, async (tx, poll) => {
    // First, because the edit itself may no longer fit the poll.
    requireUnchanged('poll', describePoll(poll), expect, { ...changes, ...labelsIn(changes) });
    const fields = planEdit(poll, redefinePoll(poll, changes), services.store.clock.now());
    const edited = await setOnPoll(tx, poll, fields);
    if (edited.kind !== poll.kind) {
      await tx.items.deleteMany({ _id: under(poll._id) }, { session: tx.session });
      await setOnRoom(tx, ref.room, { hasQuiz: await hasQuizIn(tx, ref.room) });
    }
    return edited.history.slice(poll.history.length).some(({ what }) => what === 'correct')
      ? countAgain(tx, edited)
      : edited;
  });
}

export async function deletePoll(services: Services, ref: PollRef): Promise<void> {
  const trash = { _id: ref.poll, polls: [ref.poll] };
  await changePoll(services, ref, async (tx, poll) => {
    const { pollCount, current } = await readRoom(tx, ref.room);
    await tx.polls.deleteOne({ _id: ref.poll }, { session: tx.session });
    await setOnRoom(tx, ref.room, {
      pollCount: pollCount - 1,
      hasQuiz: await hasQuizIn(tx, ref.room),
      ...(current === ref.poll && { current: null, place: poll.position }),
    });
    if (poll.status === 'open') await releaseAnswers(tx, poll);
    await tx.trash.insertOne(trash, { session: tx.session });
  });
  await purge(services.store, trash);
}

export async function reorderPolls(store: Store, room: string, order: string[]): Promise<PollDoc[]> {
  const polls = await readPolls(store, room);
  if (new Set(order).size !== order.length) throw invalid('polls', 'Names a poll twice');
  if (order.length !== polls.length || polls.some((poll) => !order.includes(poll._id))) {
    throw new Refusal('conflict', "The order must name each of the room's polls. One may have been added or deleted.");
  }
  // No transaction: one over many polls would lose every race against the votes on any of them.
  const moves = polls
    .filter((poll) => poll.position !== order.indexOf(poll._id))
    .map(({ _id }) => ({
      updateOne: { filter: { _id }, update: { $set: { position: order.indexOf(_id) }, $inc: { version: 1 } } },
    }));
  if (moves.length > 0) await store.polls.bulkWrite(moves);
  return readPolls(store, room);
}
