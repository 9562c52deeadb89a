import { type Invite, LIMITS, type NewInvites } from 'tallyroom-client/protocol';
import { z } from 'zod';
import { jwtKey, replaceJwtKey, verificationKey } from '../access/jwt-key.ts';
import type { Core } from '../core.ts';
import { list } from '../input/list.ts';
import { textOrEmpty } from '../input/text.ts';
import { type InviteSource, invitesTable, inviteView, pageInvites, readTurnout } from '../invites/listing.ts';
import { addInvites, requireInvites } from '../invites/making.ts';
import { revokeInvite } from '../invites/revoking.ts';
import { notFound } from '../refusal.ts';
import type { RoomDoc } from '../storage/documents.ts';
import { roomView } from '../views/room-view.ts';
import { fileName, mediaTypes, sendTables } from './download.ts';
import * as replies from './replies/index.ts';
import { ROOM, type Route, route } from './route.ts';

const LABELS_BYTES = 16 * 1024 * 1024;
const INVITE_ID = /^\d{1,6}$/;

const newInvites = z
  .strictObject({
    count: z.int().min(1).max(LIMITS.invitesPerRoom),
    labels: list(textOrEmpty(LIMITS.inviteLabel), 1, LIMITS.invitesPerRoom),
  })
  .partial()
  .refine((body) => Object.keys(body).length === 1, 'Give exactly one of count, labels') as z.ZodType<NewInvites>;

async function invitesOf(core: Core, room: RoomDoc): Promise<InviteSource> {
  requireInvites(room);
  return { store: core.store, key: await core.inviteKey(), room, joinUrl: roomView(room, core.publicUrl()).joinUrl };
}

export const identityRoutes: Route[] = [
  route({
    method: 'POST',
    path: `${ROOM}/invites`,
    summary: 'Make personal links: a number of them, or one for each label',
    keys: ['host'],
    body: newInvites,
    bodyBytes: LABELS_BYTES,
    status: 201,
    reply: z.object({ invites: z.array(replies.invite) }),
    async handle({ core, room, body }): Promise<{ invites: Invite[] }> {
      const { store, key, joinUrl } = await invitesOf(core, room);
      const labels = ('labels' in body ? body.labels : Array(body.count).fill('')).map((label) => label || undefined);
      const made = await store.transact((tx) => addInvites(tx, key, room._id, labels));
      return { invites: made.map((invite) => inviteView(invite, joinUrl)) };
    },
  }),
  route({
    method: 'GET',
    path: `${ROOM}/invites`,
    summary: 'Page through the invites, with their links',
    keys: ['host'],
    query: z.object({ after: z.string().regex(INVITE_ID, 'Not the `next` of a page').optional() }),
    reply: replies.invitePage,
    handle: async ({ core, room, query }) => pageInvites(await invitesOf(core, room), Number(query.after ?? 0)),
  }),
  route({
    method: 'GET',
    path: `${ROOM}/invites/export`,
    summary: 'Download every invite, with its link, as CSV',
    keys: ['host'],
    replyTypes: mediaTypes(['csv']),
    handle: async ({ core, room, reply }) =>
      sendTables(reply, fileName(room.title, 'invites'), 'csv', [invitesTable(await invitesOf(core, room))]),
  }),
  route({
    method: 'POST',
    path: `${ROOM}/invites/:invite/revoke`,
    summary: 'Revoke an invite. The ballots that it has cast stay',
    keys: ['host'],
    reply: replies.invite,
    async handle({ core, room, params: { invite = '' } }): Promise<Invite> {
      if (!INVITE_ID.test(invite)) throw notFound('invite');
      const number = Number(invite);
      const { label } = await revokeInvite(core.store, room._id, number);
      return inviteView({ number, label, revoked: true, token: null }, '');
    },
  }),
  route({
    method: 'GET',
    path: `${ROOM}/turnout`,
    summary: 'Count the invites, and the voters in each poll',
    keys: ['host'],
    reply: replies.turnout,
    handle({ core, room }) {
      requireInvites(room);
      return readTurnout(core.store, room);
    },
  }),
  route({
    method: 'PUT',
    path: `${ROOM}/keys/jwt`,
    summary: "Replace the key that checks voters' tokens",
    keys: ['admin'],
    body: jwtKey,
    status: 204,
    handle: ({ core, room, body }) => replaceJwtKey(core.store, room._id, verificationKey(body)),
  }),
];
