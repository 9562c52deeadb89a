import { z } from 'zod';
import type { RoomAccess, RoomPage } from '../../../model/index.ts';
import { cursor } from '../../../model/input/fields.ts';
import * as schemas from '../../../model/schemas.ts';
import { roomView, roomViewFor } from '../../../model/views.ts';
import type { Core } from '../../main/core.ts';
import { createRoom, duplicateRoom } from '../../rooms/creating.ts';
import { deleteRoom, editRoom } from '../../rooms/editing.ts';
import { type KeyedRoom, replaceDisplayKey, replaceHostKey, roomAccessView, showDisplayKey } from '../../rooms/keys.ts';
import { listRooms, ROOM_CURSOR } from '../../storage/rooms.ts';
import { ROOM, type Route, route } from './route.ts';

function access(core: Core, keyed: KeyedRoom): RoomAccess {
  return roomAccessView(keyed, core.publicUrl());
}

export const roomRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/rooms',
    summary: 'Create a room',
    keys: ['admin'],
    body: schemas.newRoom,
    status: 201,
    reply: schemas.roomAccess,
    async handle({ core, body }): Promise<RoomAccess> {
      const created = await createRoom(core.store, await core.serverKey(), body);
      return { ...access(core, created), jwtSecret: created.jwtSecret };
    },
  }),
  route({
    method: 'GET',
    path: '/api/rooms',
    summary: 'List the rooms, newest first',
    keys: ['admin'],
    query: z.object({ after: cursor(ROOM_CURSOR) }),
    reply: schemas.roomPage,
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
    reply: schemas.roomAccess,
    handle: async ({ core, room, key }) =>
      access(core, {
        room,
        hostKey: key,
        displayKey: await showDisplayKey(core.store, await core.serverKey(), room, key),
      }),
  }),
  route({
    method: 'PATCH',
    path: ROOM,
    summary: 'Change a room, or what its display shows',
    keys: ['host'],
    body: schemas.roomChanges,
    reply: schemas.room,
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
    body: schemas.newRoom.pick({ title: true }).partial(),
    status: 201,
    reply: schemas.roomAccess,
    handle: async ({ core, room, body }) =>
      access(core, await duplicateRoom(core.store, await core.serverKey(), room._id, body.title)),
  }),
  route({
    method: 'POST',
    path: `${ROOM}/keys/host`,
    summary: 'Replace the host key, and with it the display key',
    keys: ['admin', 'host'],
    replacesKey: true,
    reply: schemas.roomAccess,
    handle: async ({ core, room }) => access(core, await replaceHostKey(core.store, await core.serverKey(), room._id)),
  }),
  route({
    method: 'POST',
    path: `${ROOM}/keys/display`,
    summary: 'Replace the display key',
    keys: ['host'],
    reply: schemas.roomAccess,
    handle: async ({ core, room, key }) =>
      access(core, {
        ...(await replaceDisplayKey(core.store, await core.serverKey(), room._id, {
          role: 'host',
          keyHash: room.hostKeyHash,
        })),
        hostKey: key,
      }),
  }),
];
