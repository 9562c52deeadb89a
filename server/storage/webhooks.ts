import { randomBytes, randomUUID } from 'node:crypto';
import { ObjectId } from 'mongodb';
import type { Webhook, WebhookEventType } from '../../model/index.ts';
import { type DeliveryPage, LIMITS } from '../../model/index.ts';
import { notFound, Refusal } from '../../model/refusal.ts';
import type { DeliveryDoc, WebhookDoc } from './access-documents.ts';
import type { Scope } from './collections.ts';
import { setOnRoom } from './rooms.ts';
import type { Store } from './store.ts';

/** When the first delivery falls due, leaving these webhooks aside. Undefined if none is pending. */
export async function nextDue(store: Store, except: string[]): Promise<number | undefined> {
  const pending = { dueAt: { $gt: 0 }, webhook: { $nin: except } };
  // The newest state, not a majority's: this only sets a timer.
  const options = { sort: { dueAt: 1 }, projection: { dueAt: 1 }, readConcern: 'local' } as const;
  return (await store.deliveries.findOne(pending, options))?.dueAt ?? undefined;
}

/** Takes a due delivery by putting it off: if this process dies, it falls due again for the others. */
export function claimDue(store: Store, except: string[], leaseMs: number): Promise<DeliveryDoc | null> {
  const now = store.clock.now();
  return store.deliveries.findOneAndUpdate(
    { dueAt: { $gt: 0, $lte: now }, webhook: { $nin: except } },
    { $set: { dueAt: now + leaseMs, claim: randomUUID() }, $inc: { attempts: 1 } },
    { sort: { dueAt: 1 }, returnDocument: 'after' },
  );
}

/** Has no effect once another process has taken the delivery over. */
export async function noteFailure(
  store: Store,
  { _id, claim }: DeliveryDoc,
  error: string,
  dueAt: number | null,
): Promise<void> {
  await store.deliveries.updateOne({ _id, claim }, { $set: { dueAt, claim: null, error } });
}

/** Starts the failed ones over, but for those being tried at this moment. Returns how many. */
export async function retryDeliveries(store: Store, webhook: WebhookDoc): Promise<number> {
  const { modifiedCount } = await store.deliveries.updateMany(
    { webhook: webhook._id, claim: null, attempts: { $gt: 0 } },
    { $set: { attempts: 0, dueAt: store.clock.now() } },
  );
  return modifiedCount;
}

export async function pageDeliveries(store: Store, webhook: WebhookDoc, after = ''): Promise<DeliveryPage> {
  const options = { sort: { _id: 1 }, limit: LIMITS.pageSize + 1, projection: { body: 0 } } as const;
  const found = await store.deliveries.find({ webhook: webhook._id, _id: { $gt: after } }, options).toArray();
  const deliveries = found.slice(0, LIMITS.pageSize).map(({ _id, type, room, createdAt, attempts, dueAt, error }) => {
    return { id: _id, type, room, createdAt, attempts, dueAt, error };
  });
  return { deliveries, next: found.length > LIMITS.pageSize ? (deliveries.at(-1)?.id ?? null) : null };
}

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
  const webhook = await findWebhook(store, _id);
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

export function findWebhook({ webhooks }: Scope, _id: string): Promise<WebhookDoc | null> {
  return webhooks.findOne({ _id });
}

export async function deleteDelivery({ deliveries }: Scope, _id: string): Promise<void> {
  await deliveries.deleteOne({ _id });
}

/** Queues each of `bodies` for every webhook that listens. Where none does, it costs one indexed read. */
export async function queueDeliveries(
  tx: Scope,
  { type, room, now }: { type: WebhookEventType; room: string; now: number },
  bodies: () => Promise<string[]>,
): Promise<void> {
  const { session } = tx;
  const webhooks = await tx.webhooks
    .find({ room: { $in: [null, room] }, events: type }, { session, projection: { _id: 1 } })
    .toArray();
  if (webhooks.length === 0) return;
  const unsent = { type, room, createdAt: now, attempts: 0, dueAt: now, claim: null, error: null };
  const deliveries = (await bodies()).flatMap((body) =>
    webhooks.map(({ _id }): DeliveryDoc => ({ _id: `msg_${new ObjectId()}`, webhook: _id, body, ...unsent })),
  );
  await tx.deliveries.insertMany(deliveries, { session });
}
