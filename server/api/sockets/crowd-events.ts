import { REQUESTS } from '../../../model/events.ts';
import { Refusal } from '../../../model/refusal.ts';
import { changePlayer } from '../../rooms/players/nicknames.ts';
import { type EventHandler, guestOf, voterOf } from './event.ts';

export const nickname: EventHandler<'nickname'> = {
  schema: REQUESTS.nickname,
  cost: 5,

  async handle(caller, { name }) {
    const { voter, device } = voterOf(caller);
    const change = { voter, device, guest: guestOf(caller), name: name.replace(/\s+/g, ' ') };
    return { ok: true, player: await changePlayer(caller.core, { room: caller.room.code, ...change }) };
  },
};

export const react: EventHandler<'react'> = {
  schema: REQUESTS.react,
  cost: 5,

  async handle(caller, { emoji }) {
    voterOf(caller);
    if (!caller.room.doc.reactions) throw new Refusal('forbidden', 'The host has turned reactions off.');
    caller.core.liveRooms.react(caller.room.code, emoji);
    return { ok: true };
  },
};
