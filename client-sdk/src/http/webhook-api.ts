import type { DeliveryPage, NewWebhook, Webhook } from '../../../model/index.ts';
import { idOf } from '../poll-ref.ts';
import type { Call } from './request.ts';

/** What the admin can do with webhooks. */
export interface WebhookApi {
  /** Creates a webhook, and returns it with its signing secret. */
  createWebhook: (webhook: NewWebhook) => Promise<Webhook>;
  /** The webhooks for every room, or with `room`, those for that room alone. */
  listWebhooks: (query?: { room?: string }) => Promise<Webhook[]>;
  /** Deletes a webhook, with the events that have not reached it. */
  deleteWebhook: (webhook: string | Webhook) => Promise<void>;
  /** One page of the events that have not reached a webhook, with the reasons. */
  listDeliveries: (webhook: string | Webhook, query?: { after?: string }) => Promise<DeliveryPage>;
  /** Sends at once the events that have failed, also those that were given up. */
  retryDeliveries: (webhook: string | Webhook) => Promise<{ retried: number }>;
}

/** The calls under `/webhooks`. */
export function createWebhookApi(request: <Value>(call: Call) => Promise<Value>): WebhookApi {
  const call = <Value>(method: Call['method'], path: string[], rest?: Partial<Call>): Promise<Value> =>
    request({ method, path: ['webhooks', ...path], ...rest });
  return {
    createWebhook: (body) => call('POST', [], { body }),
    listWebhooks: async (query) => (await call<{ webhooks: Webhook[] }>('GET', [], { query })).webhooks,
    deleteWebhook: (webhook) => call('DELETE', [idOf(webhook)]),
    listDeliveries: (webhook, query) => call('GET', [idOf(webhook), 'deliveries'], { query }),
    retryDeliveries: (webhook) => call('POST', [idOf(webhook), 'retry']),
  };
}
