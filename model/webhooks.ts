import type { PollWithResults } from './http.ts';
import type { Item } from './items.ts';
import type { Poll } from './polls.ts';

/** What a webhook can be told of. */
export const WEBHOOK_EVENTS = ['poll.opened', 'poll.closed', 'item.added'] as const;

/** One of {@link WEBHOOK_EVENTS}. */
export type WebhookEventType = (typeof WEBHOOK_EVENTS)[number];

/** What each event carries besides the room's code, as the host would see it. */
export interface WebhookData {
  'poll.opened': { poll: Poll };
  'poll.closed': PollWithResults;
  'item.added': { poll: Poll; item: Item };
}

/** The body of a webhook request. `timestamp` is the time of the event, in ISO 8601. */
export type WebhookEvent = {
  [Type in WebhookEventType]: { type: Type; timestamp: string; data: { room: string } & WebhookData[Type] };
}[WebhookEventType];

/** A webhook to create. */
export interface NewWebhook {
  url: string;
  /** A room's code. Default: every room. */
  room?: string;
  /** Default: all. */
  events?: WebhookEventType[];
}

/** An address that is told of events. */
export interface Webhook {
  id: string;
  url: string;
  /** Null for every room. */
  room: string | null;
  events: WebhookEventType[];
  /** Signs each request, to the Standard Webhooks specification. */
  secret: string;
  /** Milliseconds since 1970. */
  createdAt: number;
}

/** An event that has not reached its webhook. */
export interface Delivery {
  /** The `webhook-id` header, the same at every attempt. */
  id: string;
  type: WebhookEventType;
  room: string;
  createdAt: number;
  attempts: number;
  /** When it is next tried, in milliseconds since 1970. Null once it has been given up. */
  dueAt: number | null;
  /** Why the last attempt failed. */
  error: string | null;
}

/** One page of a webhook's undelivered events, oldest first. */
export interface DeliveryPage {
  deliveries: Delivery[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: string | null;
}
