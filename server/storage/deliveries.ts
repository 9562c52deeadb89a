import { randomUUID } from 'node:crypto';
import { type DeliveryPage, LIMITS } from '../../model/index.ts';
import { waitAfter } from '../webhooks/backoff.ts';
import { TIMEOUT_MS } from '../webhooks/post.ts';
import type { DeliveryDoc, WebhookDoc } from './access-documents.ts';
import type { Store } from './store.ts';

const LEASE_MS = TIMEOUT_MS + 5000;

/** When the first delivery falls due, leaving these webhooks aside. Undefined if none is pending. */
export async function nextDue(store: Store, except: string[]): Promise<number | undefined> {
  const pending = { dueAt: { $gt: 0 }, webhook: { $nin: except } };
  // The newest state, not a majority's: this only sets a timer.
  const options = { sort: { dueAt: 1 }, projection: { dueAt: 1 }, readConcern: 'local' } as const;
  return (await store.deliveries.findOne(pending, options))?.dueAt ?? undefined;
}

/** Takes a due delivery by putting it off: if this process dies, it falls due again for the others. */
export function claimDue(store: Store, except: string[]): Promise<DeliveryDoc | null> {
  const now = store.clock.now();
  return store.deliveries.findOneAndUpdate(
    { dueAt: { $gt: 0, $lte: now }, webhook: { $nin: except } },
    { $set: { dueAt: now + LEASE_MS, claim: randomUUID() }, $inc: { attempts: 1 } },
    { sort: { dueAt: 1 }, returnDocument: 'after' },
  );
}

/** Has no effect once another process has taken the delivery over. */
export async function noteFailure(store: Store, { _id, claim, attempts }: DeliveryDoc, error: string): Promise<void> {
  const now = store.clock.now();
  const wait = waitAfter(attempts, Math.random());
  const next = { dueAt: wait === undefined ? null : now + wait };
  await store.deliveries.updateOne({ _id, claim }, { $set: { ...next, claim: null, error } });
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
