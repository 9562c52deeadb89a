import type { FastifyRequest } from 'fastify';
import type { RoomDoc } from '../../../model/documents.ts';
import { Refusal } from '../../../model/refusal.ts';
import { parseJoinCode } from '../../access/join-code.ts';
import { keyMatches } from '../../access/secrets.ts';
import type { Core } from '../../main/core.ts';
import { readReply, type StoredReply } from '../../storage/replies.ts';
import { readRoom } from '../../storage/rooms.ts';
import { replySlotOf } from './idempotency.ts';
import type { Route } from './route.ts';

export interface Authority {
  key: string;
  room: RoomDoc | undefined;
  /** For a key that this very request has replaced before: the reply, which is all that the key is still good for. */
  replay?: StoredReply;
}

export async function authorize(
  core: Core,
  adminKeyHash: string,
  request: FastifyRequest,
  { keys, path, replacesKey }: Route,
): Promise<Authority> {
  const { store, guesses } = core;
  const needed = keys.map((kind) => (kind === 'admin' ? 'the admin key' : "this room's host key")).join(' or ');
  const key = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (!key) throw new Refusal('forbidden', `Send ${needed} as "Authorization: Bearer KEY".`);

  const typed = (request.params as { code?: string }).code;
  const code = typed === undefined ? undefined : parseJoinCode(typed);
  const { socket } = request;
  const attempt = { request: request.raw, connection: socket, isOpen: () => !socket.destroyed, code, key };
  return guesses.check(attempt, async () => {
    const room = code === undefined ? undefined : await readRoom(store, code);
    const hashes = { admin: adminKeyHash, host: room?.hostKeyHash };
    if (keys.some((kind) => hashes[kind] && keyMatches(key, hashes[kind]))) return { key, room };
    const slot = replacesKey && (await replySlotOf(core, request, key));
    const replay = slot ? await readReply(store, slot) : undefined;
    if (replay?.route === path) return { key, room, replay };
    throw new Refusal('forbidden', `This needs ${needed}.`);
  });
}
