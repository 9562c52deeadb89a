import { ObjectId } from 'mongodb';
import type { ItemDoc, PollDoc, PollState } from '../../model/documents.ts';
import type { WebhookData, WebhookEventType } from '../../model/index.ts';
import { itemView, pollView, resultsView } from '../../model/views.ts';
import type { DeliveryDoc } from '../storage/access-documents.ts';
import type { Scope } from '../storage/collections.ts';
import { readPollState } from './polls/poll-state.ts';

/** Commits with the change that it tells of, or not at all. Where no webhook listens, it costs one indexed read. */
async function record<Type extends WebhookEventType>(
  tx: Scope,
  { type, room, now }: { type: Type; room: string; now: number },
  describe: () => Promise<Array<WebhookData[Type]>>,
): Promise<void> {
  const { session } = tx;
  const listening = { room: { $in: [null, room] }, events: type as WebhookEventType };
  const webhooks = await tx.webhooks.find(listening, { session, projection: { _id: 1 } }).toArray();
  if (webhooks.length === 0) return;
  const timestamp = new Date(now).toISOString();
  const unsent = { type, room, createdAt: now, attempts: 0, dueAt: now, claim: null, error: null };
  const deliveries = (await describe()).flatMap((data) => {
    const body = JSON.stringify({ type, timestamp, data: { room, ...data } });
    return webhooks.map(({ _id }): DeliveryDoc => ({ _id: `msg_${new ObjectId()}`, webhook: _id, body, ...unsent }));
  });
  await tx.deliveries.insertMany(deliveries, { session });
}

export function recordOpened(tx: Scope, poll: PollDoc, now: number): Promise<void> {
  return record(tx, { type: 'poll.opened', room: poll.room, now }, async () => [{ poll: pollView(poll, 'host') }]);
}

export function recordClosed(tx: Scope, poll: PollDoc, now: number): Promise<void> {
  return record(tx, { type: 'poll.closed', room: poll.room, now }, async () => {
    const results = resultsView((await readPollState(tx, poll._id)) as PollState, 'host');
    return [{ poll: pollView(poll, 'host'), results } as WebhookData['poll.closed']];
  });
}

export async function recordItems(tx: Scope, poll: PollDoc, items: ItemDoc[], now: number): Promise<void> {
  if (items.length === 0) return;
  await record(tx, { type: 'item.added', room: poll.room, now }, async () =>
    items.map((item) => ({ poll: pollView(poll, 'host'), item: itemView(poll, item, 'host') })),
  );
}
