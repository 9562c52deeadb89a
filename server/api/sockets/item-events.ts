import { REQUESTS } from '../../../model/events.ts';
import { invalid } from '../../../model/input/parse.ts';
import { hasBallotPerItem } from '../../../model/kinds/index.ts';
import { notFound } from '../../../model/refusal.ts';
import { itemView } from '../../../model/views.ts';
import { seesPoll } from '../../../model/visibility.ts';
import { hostItemId, voterItemId } from '../../../model/voting/item-ids.ts';
import { pageItems } from '../../rooms/items/page-items.ts';
import { submitItem } from '../../rooms/items/submissions.ts';
import { type EventHandler, guestOf, READ_COST, voterOf } from './event.ts';

export const submit: EventHandler<'submit'> = {
  schema: REQUESTS.submit,

  async handle(caller, input) {
    const { core, room } = caller;
    const { voter: author, device } = voterOf(caller);
    await room.findPoll(input.poll);
    const { poll, item } = await submitItem(core, {
      room: room.code,
      poll: input.poll,
      id: voterItemId(input.poll, author, input.key),
      text: input.text,
      name: input.name || undefined,
      edition: input.edition,
      author,
      device,
      guest: guestOf(caller),
    });
    // Its author follows it from now on, to learn whether the host approves or hides it.
    for (const socket of room.audience.socketsOf(author)) {
      const update = room.own.follow(socket, { poll, items: [item] });
      if (update && socket !== caller.socket) socket.emit('items', update);
    }
    return {
      ok: true,
      item: itemView(poll, item, room.audience.viewerAt(caller.socket, poll._id)),
      version: poll.version,
    };
  },
};

export const watch: EventHandler<'watch'> = {
  schema: REQUESTS.watch,
  cost: READ_COST,

  async handle({ room, socket, member }, input) {
    if (!seesPoll(await room.findPoll(input.poll), member.role)) await room.refresh();
    const board = await room.findPoll(input.poll);
    if (!seesPoll(board, member.role)) throw notFound('poll');
    if (!hasBallotPerItem(board)) throw invalid('poll', 'Only a board has items to watch');
    const keys = [...new Set(input.keys)];
    const { poll, version, items } = await room.own.board(board._id).watch(socket, keys.map(hostItemId));
    const found = new Set(items.map((item) => item.key));
    return { ok: true, poll, version, items, unknown: keys.filter((key) => !found.has(key)) };
  },
};

export const unwatch: EventHandler<'unwatch'> = {
  schema: REQUESTS.unwatch,

  async handle({ room, socket }, { poll, keys }) {
    room.own.watched(poll)?.unfollow(socket, keys.map(hostItemId));
    return { ok: true };
  },
};

export const list: EventHandler<'list'> = {
  schema: REQUESTS.list,
  cost: READ_COST,

  async handle({ core, room, socket }, { poll, ...query }) {
    const viewer = room.audience.viewerAt(socket, poll);
    return { ok: true, ...(await pageItems(core.store, { room: room.code, poll }, viewer, query)) };
  },
};
