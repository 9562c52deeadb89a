import { randomBytes, randomUUID } from 'node:crypto';
import { LIMITS, type Webhook } from '../../model/index.ts';
import { notFound, Refusal } from '../../model/refusal.ts';
import type { WebhookDoc } from '../storage/access-documents.ts';
import type { Scope } from '../storage/collections.ts';
import { setOnRoom } from '../storage/rooms.ts';
import type { Store } from '../storage/store.ts';

function webhookView({ _id, url, room, events, secret, createdAt }: WebhookDoc): Webhook {
  return { id: _id, url, room, events, secret, createdAt };
}

export function createWebhook(store: Store, fields: Pick<Webhook, 'url' | 'room' | 'events'>): Promise<Webhook> {
  const { room } = fields;
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const webhook = { _id: randomUUID(), ...fields, secret, createdAt: store.clock.now() };
  return store.transact(async (tx) => {
    // Written so as to conflict with the room's deletion.
    if (room !== null) await setOnRoom(tx, room, {});
    if ((await tx.webhooks.countDocuments({ room }, { session: tx.session })) >= LIMITS.webhooks) {
      throw new Refusal(
        'conflict',
        `There can be ${LIMITS.webhooks} webhooks for every room, and as many for each one.`,
      );
    }
    await tx.webhooks.insertOne(webhook, { session: tx.session });
    return webhookView(webhook);
  });
}

export async function listWebhooks(store: Store, room: string | null): Promise<Webhook[]> {
  return (await store.webhooks.find({ room }, { sort: { createdAt: 1 } }).toArray()).map(webhookView);
}

export async function readWebhook(store: Store, _id: string): Promise<WebhookDoc> {
  const webhook = await store.webhooks.findOne({ _id });
  if (!webhook) throw notFound('webhook');
  return webhook;
}

/** A delivery that this misses is dropped when it falls due. */
export async function deleteWebhook(store: Store, _id: string): Promise<void> {
  const { deletedCount } = await store.webhooks.deleteOne({ _id });
  if (deletedCount === 0) throw notFound('webhook');
  await store.deliveries.deleteMany({ webhook: _id });
}

/** The copies keep their secrets, so their receivers need no change. */
export async function copyWebhooks({ webhooks, session }: Scope, from: string, to: string): Promise<void> {
  const originals = await webhooks.find({ room: from }, { session }).toArray();
  const copies = originals.map((webhook) => ({ ...webhook, _id: randomUUID(), room: to }));
  if (copies.length > 0) await webhooks.insertMany(copies, { session });
}
