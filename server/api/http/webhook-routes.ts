import { z } from 'zod';
import { type NewWebhook, WEBHOOK_EVENTS } from '../../../model/index.ts';
import { list } from '../../../model/input/list.ts';
import { parseJoinCode } from '../../access/join-code.ts';
import { pageDeliveries, retryDeliveries } from '../../storage/deliveries.ts';
import { createWebhook, deleteWebhook, listWebhooks, readWebhook } from '../../webhooks/webhooks.ts';
import * as replies from './replies/index.ts';
import { type Route, route } from './route.ts';

const WEBHOOKS = '/api/webhooks';
const WEBHOOK = `${WEBHOOKS}/:webhook`;

function hasNoPassword(address: string): boolean {
  const { username, password } = new URL(address);
  return username + password === '';
}

const room = z.string().max(64).optional();

const newWebhook: z.ZodType<NewWebhook> = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'Not an http or https address', abort: true })
    .max(2000)
    .refine(hasNoPassword, 'Must not hold a user name or password. Check the signature instead'),
  room,
  events: list(z.enum(WEBHOOK_EVENTS), 1, WEBHOOK_EVENTS.length).optional(),
});

const scopeOf = (typed: string | undefined): string | null => (typed === undefined ? null : parseJoinCode(typed));

export const webhookRoutes: Route[] = [
  route({
    method: 'POST',
    path: WEBHOOKS,
    summary: 'Create a webhook, for every room or for one',
    keys: ['admin'],
    body: newWebhook,
    status: 201,
    reply: replies.webhook,
    handle: ({ core, body: { url, room, events = [...WEBHOOK_EVENTS] } }) =>
      createWebhook(core.store, { url, room: scopeOf(room), events }),
  }),
  route({
    method: 'GET',
    path: WEBHOOKS,
    summary: 'List the webhooks for every room, or those for one',
    keys: ['admin'],
    query: z.object({ room }),
    reply: z.object({ webhooks: z.array(replies.webhook) }),
    handle: async ({ core, query }) => ({ webhooks: await listWebhooks(core.store, scopeOf(query.room)) }),
  }),
  route({
    method: 'DELETE',
    path: WEBHOOK,
    summary: 'Delete a webhook, with the events that have not reached it',
    keys: ['admin'],
    status: 204,
    handle: ({ core, params }) => deleteWebhook(core.store, params.webhook ?? ''),
  }),
  route({
    method: 'GET',
    path: `${WEBHOOK}/deliveries`,
    summary: 'Page through the events that have not reached a webhook, with the reasons',
    keys: ['admin'],
    query: z.object({ after: z.string().max(64).optional() }),
    reply: replies.deliveryPage,
    handle: async ({ core: { store }, params, query }) =>
      pageDeliveries(store, await readWebhook(store, params.webhook ?? ''), query.after),
  }),
  route({
    method: 'POST',
    path: `${WEBHOOK}/retry`,
    summary: 'Send at once the events that have failed, also those that were given up',
    keys: ['admin'],
    reply: z.object({ retried: z.int() }),
    handle: async ({ core: { store }, params }) => ({
      retried: await retryDeliveries(store, await readWebhook(store, params.webhook ?? '')),
    }),
  }),
];
