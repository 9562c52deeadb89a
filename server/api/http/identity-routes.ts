import { z } from 'zod';
import type { RoomDoc } from '../../../model/documents.ts';
import type { Invite } from '../../../model/index.ts';
import { cursor } from '../../../model/input/fields.ts';
import { notFound } from '../../../model/refusal.ts';
import * as schemas from '../../../model/schemas.ts';
import { roomView } from '../../../model/views.ts';
import { replaceJwtKey, verificationKey } from '../../access/jwt-key.ts';
import { invitesTable } from '../../files/export/invites-table.ts';
import type { Core } from '../../main/core.ts';
import { type InviteSource, inviteView, pageInvites } from '../../rooms/invites/listing.ts';
import { addInvites, requireInvites } from '../../rooms/invites/making.ts';
import { refuseRepeats } from '../../rooms/invites/repeats.ts';
import { replaceLink, revokeInvite } from '../../rooms/invites/revoking.ts';
import { readTurnout } from '../../storage/turnout.ts';
import { fileName, mediaTypes, sendTables } from './download.ts';
import { ROOM, type Route, route } from './route.ts';

const LABELS_BYTES = 16 * 1024 * 1024;
const INVITE_ID = /^\d{1,6}$/;

function inviteNumber({ invite = '' }: Record<string, string>): number {
  if (!INVITE_ID.test(invite)) throw notFound('invite');
  return Number(invite);
}

async function invitesOf(core: Core, room: RoomDoc): Promise<InviteSource> {
  requireInvites(room);
  return { store: core.store, key: await core.serverKey(), room, joinUrl: roomView(room, core.publicUrl()).joinUrl };
}

export const identityRoutes: Route[] = [
  route({
    method: 'POST',
    path: `${ROOM}/invites`,
    summary: 'Make personal links: a number of them, or one for each label',
    keys: ['host'],
    body: schemas.newInvites,
    bodyBytes: LABELS_BYTES,
    status: 201,
    reply: z.object({ invites: z.array(schemas.invite) }),
    async handle({ core, room, body }): Promise<{ invites: Invite[] }> {
      const { store, key, joinUrl } = await invitesOf(core, room);
      const labels = (body.labels ?? Array(body.count).fill('')).map((label) => label || undefined);
      const made = await store.transact(async (tx) => {
        // Requests that race both write the room, so one starts again and finds the other's labels.
        if (body.labels && !body.allowRepeats) await refuseRepeats(tx, room._id, body.labels);
        return addInvites(tx, key, room._id, labels);
      });
      return { invites: made.map((invite) => inviteView(invite, joinUrl)) };
    },
  }),
  route({
    method: 'GET',
    path: `${ROOM}/invites`,
    summary: 'Page through the invites, with their links',
    keys: ['host'],
    query: z.object({ after: cursor(INVITE_ID) }),
    reply: schemas.invitePage,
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
    reply: schemas.invite,
    async handle({ core, room, params }): Promise<Invite> {
      const number = inviteNumber(params);
      const { label } = await revokeInvite(core.store, room._id, number);
      return inviteView({ number, label, revoked: true, token: null }, '');
    },
  }),
  route({
    method: 'POST',
    path: `${ROOM}/invites/:invite/replace`,
    summary: 'Give an invite a new link. The old one stops working, and the voter stays the same',
    keys: ['host'],
    body: schemas.linkReplacement,
    reply: schemas.invite,
    async handle({ core, room, params, body }): Promise<Invite> {
      const { store, key, joinUrl } = await invitesOf(core, room);
      const number = inviteNumber(params);
      return inviteView(await store.transact((tx) => replaceLink(tx, key, room._id, number, body)), joinUrl);
    },
  }),
  route({
    method: 'GET',
    path: `${ROOM}/turnout`,
    summary: 'Count the invites, and who voted and who could in each poll',
    keys: ['host'],
    reply: schemas.turnout,
    handle({ core, room }) {
      requireInvites(room);
      return readTurnout(core.store, room._id);
    },
  }),
  route({
    method: 'PUT',
    path: `${ROOM}/keys/jwt`,
    summary: "Replace the key that checks voters' tokens",
    keys: ['admin'],
    body: schemas.jwtKey,
    status: 204,
    handle: ({ core, room, body }) => replaceJwtKey(core.store, room._id, verificationKey(body)),
  }),
];
