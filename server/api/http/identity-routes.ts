import { z } from 'zod';
import type { RoomDoc } from '../../../model/documents.ts';
import { type Invite, LIMITS, type LinkReplacement, type NewInvites } from '../../../model/index.ts';
import { list } from '../../../model/input/list.ts';
import { textOrEmpty } from '../../../model/input/text.ts';
import { notFound } from '../../../model/refusal.ts';
import { roomView } from '../../../model/views/room-view.ts';
import { jwtKey, replaceJwtKey, verificationKey } from '../../access/jwt-key.ts';
import type { Core } from '../../main/core.ts';
import { type InviteSource, invitesTable, inviteView, pageInvites } from '../../rooms/invites/listing.ts';
import { addInvites, requireInvites } from '../../rooms/invites/making.ts';
import { refuseRepeats } from '../../rooms/invites/repeats.ts';
import { replaceLink, revokeInvite } from '../../rooms/invites/revoking.ts';
import { readTurnout } from '../../rooms/invites/turnout.ts';
import { fileName, mediaTypes, sendTables } from './download.ts';
import * as replies from './replies/index.ts';
import { ROOM, type Route, route } from './route.ts';

const LABELS_BYTES = 16 * 1024 * 1024;
const INVITE_ID = /^\d{1,6}$/;

const newInvites = z
  .strictObject({
    count: z.int().min(1).max(LIMITS.invitesPerRoom),
    labels: list(textOrEmpty(LIMITS.inviteLabel), 1, LIMITS.invitesPerRoom),
    allowRepeats: z.boolean().describe('For namesakes: accepts labels that repeat each other or those of live invites'),
  })
  .partial()
  .refine((body) => 'count' in body !== 'labels' in body, 'Give exactly one of count, labels') as z.ZodType<NewInvites>;

const linkReplacement: z.ZodType<LinkReplacement> = z.strictObject({
  expect: z.strictObject({ token: z.string().max(100).nullable() }).optional(),
});

function inviteNumber({ invite = '' }: Record<string, string>): number {
  if (!INVITE_ID.test(invite)) throw notFound('invite');
  return Number(invite);
}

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
      const made = await store.transact(async (tx) => {
        // Requests that race both write the room, so one starts again and finds the other's labels.
        if ('labels' in body && !body.allowRepeats) await refuseRepeats(tx, room._id, body.labels);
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
    body: linkReplacement,
    reply: replies.invite,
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
    reply: replies.turnout,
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
    body: jwtKey,
    status: 204,
    handle: ({ core, room, body }) => replaceJwtKey(core.store, room._id, verificationKey(body)),
  }),
];
