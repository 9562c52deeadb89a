import { z } from 'zod';
import { type ItemChanges, LIMITS, type NewItem } from '../../../model/index.ts';
import { itemKey, itemQuery, textState } from '../../../model/input/items.ts';
import { text } from '../../../model/input/text.ts';
import { itemView } from '../../../model/views/item-view.ts';
import { hostItemId } from '../../../model/voting/item-ids.ts';
import { newSecret } from '../../access/secrets.ts';
import { moderateItem } from '../../rooms/items/moderate-item.ts';
import { pageItems } from '../../rooms/items/page-items.ts';
import { readPoll } from '../../storage/polls.ts';
import * as replies from './replies/index.ts';
import { POLL, type Route, route } from './route.ts';

const newItem: z.ZodType<NewItem> = z.strictObject({ text: text(LIMITS.itemText), key: itemKey.optional() });

const itemChanges: z.ZodType<ItemChanges> = z
  .strictObject({
    state: z.enum(['visible', 'hidden']),
    pinned: z.boolean(),
    answered: z.boolean(),
    expect: z.strictObject({ state: textState, text: z.string() }).partial(),
  })
  .partial();

export const itemRoutes: Route[] = [
  route({
    method: 'POST',
    path: `${POLL}/items`,
    summary: 'Add an item to a board. A key that is already there gives 200 and its item',
    keys: ['host'],
    body: newItem,
    status: 201,
    maybeUnchanged: true,
    reply: replies.item,
    async handle({ core, ref, body, reply }) {
      await readPoll(core.store, ref);
      const id = hostItemId(body.key ?? newSecret());
      const { poll, item, created } = await core.submissions.add({ ...ref, id, ...body });
      if (!created) reply.code(200);
      return itemView(poll, item, 'host');
    },
  }),
  route({
    method: 'GET',
    path: `${POLL}/items`,
    summary: "Page through a poll's items, words or open answers",
    keys: ['host'],
    query: itemQuery.extend({ limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).optional() }),
    reply: replies.itemPage,
    handle: ({ core, ref, query }) => pageItems(core.store, ref, 'host', query),
  }),
  route({
    method: 'PATCH',
    path: `${POLL}/items/:item`,
    summary: 'Approve, hide or pin an item, or mark it answered',
    keys: ['host'],
    body: itemChanges,
    reply: replies.item,
    handle: ({ core, ref, params, body }) => moderateItem(core, ref, params.item ?? '', body),
  }),
];
