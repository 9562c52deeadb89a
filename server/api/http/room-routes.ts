import { z } from 'zod';
import { LIMITS, type NewRoom, type RoomAccess, type RoomChanges, type RoomPage } from '../../../model/index.ts';
import { list } from '../../../model/input/list.ts';
import { text } from '../../../model/input/text.ts';
import { roomAccessView, roomView, roomViewFor } from '../../../model/views/room-view.ts';
import { jwtKey } from '../../access/jwt-key.ts';
import type { Core } from '../../main/core.ts';
import { createRoom, duplicateRoom } from '../../rooms/creating.ts';
import { deleteRoom, editRoom } from '../../rooms/editing.ts';
import { type KeyedRoom, replaceDisplayKey, replaceHostKey } from '../../rooms/keys.ts';
import { listRooms, ROOM_CURSOR } from '../../rooms/listing.ts';
import * as replies from './replies/index.ts';
import { ROOM, type Route, route } from './route.ts';

const title = text(LIMITS.roomTitle);

const newRoom: z.ZodType<NewRoom> = z.strictObject({
  title,
  identity: z.enum(['open', 'invite', 'jwt']).optional(),
  jwt: jwtKey.optional(),
});

const roomSettings = z
  .strictObject({
    title,
    current: z.string().min(1).max(64).nullable(),
    screen: z.enum(['poll', 'leaderboard', 'join', 'blank']),
    reactions: z.boolean(),
    approveNicknames: z.boolean(),
    locked: z.boolean(),
    wordList: z.boolean(),
    heldWords: list(text(LIMITS.word), 0, LIMITS.heldWords),
  })
  .partial();

const roomChanges: z.ZodType<RoomChanges> = roomSettings.extend({ expect: roomSettings.optional() });

function access(core: Core, { room, hostKey }: KeyedRoom): RoomAccess {
  return roomAccessView(room, hostKey, core.publicUrl());
}

export const roomRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/rooms',
    summary: 'Create a room',
    keys: ['admin'],
    body: newRoom,
    status: 201,
    reply: replies.roomAccess,
    async handle({ core, body }): Promise<RoomAccess> {
      const created = await createRoom(core.store, body);
      return { ...access(core, created), jwtSecret: created.jwtSecret };
    },
  }),
  route({
    method: 'GET',
    path: '/api/rooms',
    summary: 'List the rooms, newest first',
    keys: ['admin'],
    query: z.object({ after: z.string().regex(ROOM_CURSOR, 'Not the `next` of a page').optional() }),
    reply: replies.roomPage,
    async handle({ core, query }): Promise<RoomPage> {
      const { rooms, next } = await listRooms(core.store, query.after);
      return { rooms: rooms.map((room) => roomView(room, core.publicUrl())), next };
    },
  }),
  route({
    method: 'GET',
    path: ROOM,
    summary: 'Read a room, with its keys and links',
    keys: ['host'],
    reply: replies.roomAccess,
    handle: async ({ core, room, key }) => access(core, { room, hostKey: key }),
  }),
  route({
    method: 'PATCH',
    path: ROOM,
    summary: 'Change a room, or what its display shows',
    keys: ['host'],
    body: roomChanges,
    reply: replies.room,
    handle: async ({ core, room, body }) =>
      roomViewFor('host', await editRoom(core.store, room._id, body), core.publicUrl()),
  }),
  route({
    method: 'DELETE',
    path: ROOM,
    summary: 'Delete a room and all its data',
    keys: ['admin', 'host'],
    status: 204,
    handle: ({ core, room }) => deleteRoom(core.store, room._id),
  }),
  route({
    method: 'POST',
    path: `${ROOM}/duplicate`,
    summary: "Create a room with this one's polls as drafts",
    keys: ['admin'],
    body: z.strictObject({ title: title.optional() }),
    status: 201,
    reply: replies.roomAccess,
    handle: async ({ core, room, body }) =>
      access(core, await duplicateRoom(core.store, core.inviteKey, room._id, body.title)),
  }),
  route({
    method: 'POST',
    path: `${ROOM}/keys/host`,
    summary: 'Replace the host key, and with it the display key',
    keys: ['admin', 'host'],
    replacesKey: true,
    reply: replies.roomAccess,
    handle: async ({ core, room, key }) => access(core, await replaceHostKey(core.store, room, key)),
  }),
  route({
    method: 'POST',
    path: `${ROOM}/keys/display`,
    summary: 'Replace the display key',
    keys: ['host'],
    reply: replies.roomAccess,
    handle: async ({ core, room, key }) => access(core, await replaceDisplayKey(core.store, room._id, key)),
  }),
];
