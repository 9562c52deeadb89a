import { z } from 'zod';
import type { RoomAccess, RoomPage } from '../../../model/index.ts';
import { cursor } from '../../../model/input/fields.ts';
import * as schemas from '../../../model/schemas.ts';
import { roomView } from '../../../model/views.ts';
import { replaceJwtKey, verificationKey } from '../../access/jwt-key.ts';
import type { ServerKey } from '../../access/server-key.ts';
import { createRoom, duplicateRoom } from '../../rooms/creating.ts';
import { deleteRoom, editRoom } from '../../rooms/editing.ts';
import { type KeyedRoom, replaceDisplayKey, replaceHostKey, roomAccessView, showDisplayKey } from '../../rooms/keys.ts';
import { listRooms, ROOM_CURSOR } from '../../storage/rooms.ts';
import { ROOM, type Route, route } from './route.ts';

export function roomRoutes({ serverKey, publicUrl }: { serverKey: ServerKey; publicUrl(): string }): Route[] {
  const access = (keyed: KeyedRoom): RoomAccess => roomAccessView(keyed, publicUrl());
  return [
    route({
      method: 'POST',
      path: '/api/rooms',
      summary: 'Create a room',
      action: 'createRooms',
      body: schemas.newRoom,
      status: 201,
      reply: schemas.roomAccess,
      async handle({ store, body }): Promise<RoomAccess> {
        const created = await createRoom(store, await serverKey(), body);
        return { ...access(created), jwtSecret: created.jwtSecret };
      },
    }),
    route({
      method: 'GET',
      path: '/api/rooms',
      summary: 'List the rooms, newest first',
      action: 'listRooms',
      query: z.object({ after: cursor(ROOM_CURSOR) }),
      reply: schemas.roomPage,
      async handle({ store, query }): Promise<RoomPage> {
        const { rooms, next } = await listRooms(store, query.after);
        return { rooms: rooms.map((room) => roomView(room, 'voter', publicUrl())), next };
      },
    }),
    route({
      method: 'GET',
      path: ROOM,
      summary: 'Read a room, with its keys and links',
      action: 'manageLinks',
      reply: schemas.roomAccess,
      handle: async ({ store, room, key }) =>
        access({ room, hostKey: key, displayKey: await showDisplayKey(store, await serverKey(), room, key) }),
    }),
    route({
      method: 'PATCH',
      path: ROOM,
      summary: 'Change a room, or what its display shows',
      action: 'editRoom',
      body: schemas.roomChanges,
      reply: schemas.room,
      handle: async ({ store, room, body }) => roomView(await editRoom(store, room._id, body), 'host', publicUrl()),
    }),
    route({
      method: 'DELETE',
      path: ROOM,
      summary: 'Delete a room and all its data',
      action: 'deleteRoom',
      status: 204,
      handle: ({ store, room }) => deleteRoom(store, room._id),
    }),
    route({
      method: 'POST',
      path: `${ROOM}/duplicate`,
      summary: "Create a room with this one's polls as drafts",
      action: 'createRooms',
      body: schemas.newRoom.pick({ title: true }).partial(),
      status: 201,
      reply: schemas.roomAccess,
      handle: async ({ store, room, body }) =>
        access(await duplicateRoom(store, await serverKey(), room._id, body.title)),
    }),
    route({
      method: 'POST',
      path: `${ROOM}/keys/host`,
      summary: 'Replace the host key, and with it the display key',
      action: 'replaceHostKey',
      reply: schemas.roomAccess,
      handle: async ({ store, room, principal }) =>
        access(await replaceHostKey(store, await serverKey(), room._id, principal)),
    }),
    route({
      method: 'POST',
      path: `${ROOM}/keys/display`,
      summary: 'Replace the display key',
      action: 'manageLinks',
      reply: schemas.roomAccess,
      handle: async ({ store, room, key, principal }) =>
        access({ ...(await replaceDisplayKey(store, await serverKey(), room._id, principal)), hostKey: key }),
    }),
    route({
      method: 'PUT',
      path: `${ROOM}/keys/jwt`,
      summary: "Replace the key that checks voters' tokens",
      action: 'replaceJwtKey',
      body: schemas.jwtKey,
      status: 204,
      handle: ({ store, room, body }) => replaceJwtKey(store, room._id, verificationKey(body)),
    }),
  ];
}
