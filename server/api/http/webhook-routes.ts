import { z } from 'zod';
import { WEBHOOK_EVENTS } from '../../../model/index.ts';
import * as schemas from '../../../model/schemas.ts';
import { parseJoinCode } from '../../access/join-code.ts';
import {
  createWebhook,
  deleteWebhook,
  listWebhooks,
  pageDeliveries,
  readWebhook,
  retryDeliveries,
} from '../../storage/webhooks.ts';
import { type Route, route } from './route.ts';

const WEBHOOKS = '/api/webhooks';
const WEBHOOK = `${WEBHOOKS}/:webhook`;

const scopeOf = (typed: string | undefined): string | null => (typed === undefined ? null : parseJoinCode(typed));

export const webhookRoutes: Route[] = [
  route({
    method: 'POST',
    path: WEBHOOKS,
    summary: 'Create a webhook, for every room or for one',
    action: 'manageWebhooks',
    body: schemas.newWebhook,
    status: 201,
    reply: schemas.webhook,
    handle: ({ store, body: { url, room, events = [...WEBHOOK_EVENTS] } }) =>
      createWebhook(store, { url, room: scopeOf(room), events }),
  }),
  route({
    method: 'GET',
    path: WEBHOOKS,
    summary: 'List the webhooks for every room, or those for one',
    action: 'manageWebhooks',
    query: z.object({ room: schemas.newWebhook.shape.room }),
    reply: z.object({ webhooks: z.array(schemas.webhook) }),
    handle: async ({ store, query }) => ({ webhooks: await listWebhooks(store, scopeOf(query.room)) }),
  }),
  route({
    method: 'DELETE',
    path: WEBHOOK,
    summary: 'Delete a webhook, with the events that have not reached it',
    action: 'manageWebhooks',
    status: 204,
    handle: ({ store, params }) => deleteWebhook(store, params.webhook ?? ''),
  }),
  route({
    method: 'GET',
    path: `${WEBHOOK}/deliveries`,
    summary: 'Page through the events that have not reached a webhook, with the reasons',
    action: 'manageWebhooks',
    query: z.object({ after: z.string().max(64).optional() }),
    reply: schemas.deliveryPage,
    handle: async ({ store, params, query }) =>
      pageDeliveries(store, await readWebhook(store, params.webhook ?? ''), query.after),
  }),
  route({
    method: 'POST',
    path: `${WEBHOOK}/retry`,
    summary: 'Send at once the events that have failed, also those that were given up',
    action: 'manageWebhooks',
    reply: z.object({ retried: z.int() }),
    handle: async ({ store, params }) => ({
      retried: await retryDeliveries(store, await readWebhook(store, params.webhook ?? '')),
    }),
  }),
];
