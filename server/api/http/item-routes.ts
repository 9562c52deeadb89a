import { z } from 'zod';
import { LIMITS } from '../../../model/index.ts';
import { itemQuery } from '../../../model/items.ts';
import * as schemas from '../../../model/schemas.ts';
import { itemView } from '../../../model/views.ts';
import { hostItemId } from '../../../model/voting/item-ids.ts';
import { newSecret } from '../../access/secrets.ts';
import { moderateItem } from '../../rooms/items/moderate-item.ts';
import { pageItems } from '../../rooms/items/page-items.ts';
import { submitItem } from '../../rooms/items/submissions.ts';
import { readPoll } from '../../storage/polls.ts';
import { POLL, type Route, route } from './route.ts';

export const itemRoutes: Route[] = [
  route({
    method: 'POST',
    path: `${POLL}/items`,
    summary: 'Add an item to a board. A key that is already there gives 200 and its item',
    keys: ['host'],
    body: schemas.newItem,
    status: 201,
    maybeUnchanged: true,
    reply: schemas.item,
    async handle({ core, ref, body, reply }) {
      await readPoll(core.store, ref);
      const id = hostItemId(body.key ?? newSecret());
      const { poll, item, created } = await submitItem(core, { ...ref, id, ...body });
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
    reply: schemas.itemPage,
    handle: ({ core, ref, query }) => pageItems(core.store, ref, 'host', query),
  }),
  route({
    method: 'PATCH',
    path: `${POLL}/items/:item`,
    summary: 'Approve, hide or pin an item, or mark it answered',
    keys: ['host'],
    body: schemas.itemChanges,
    reply: schemas.item,
    handle: ({ core, ref, params, body }) => moderateItem(core, ref, params.item ?? '', body),
  }),
];
