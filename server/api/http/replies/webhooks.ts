import { z } from 'zod';
import { type DeliveryPage, WEBHOOK_EVENTS, type Webhook } from '../../../../model/index.ts';
import { exactly } from './exactly.ts';
import { next, time } from './fields.ts';

export const webhook = exactly<Webhook>()(
  z.object({
    id: z.string(),
    url: z.string(),
    room: z.string().nullable().describe('Null for every room'),
    events: z.array(z.enum(WEBHOOK_EVENTS)),
    secret: z.string().describe('Signs each request, to the Standard Webhooks specification'),
    createdAt: time,
  }),
);

const delivery = z.object({
  id: z.string(),
  type: z.enum(WEBHOOK_EVENTS),
  room: z.string(),
  createdAt: time,
  attempts: z.int(),
  dueAt: time.nullable().describe('When it is next tried. Null once it has been given up'),
  error: z.string().nullable(),
});

export const deliveryPage = exactly<DeliveryPage>()(z.object({ deliveries: z.array(delivery), next }));
