import type { FastifyRequest } from 'fastify';
import { parseJoinCode } from '../access/join-code.ts';
import { keyMatches } from '../access/secrets.ts';
import type { Core } from '../core.ts';
import { Refusal } from '../refusal.ts';
import type { RoomDoc } from '../storage/documents.ts';
import { readRoom } from '../storage/rooms.ts';
import type { KeyKind } from './route.ts';

export interface Authority {
  key: string;
  room: RoomDoc | undefined;
}

export async function authorize(
  { store, guesses }: Core,
  adminKeyHash: string,
  request: FastifyRequest,
  keys: KeyKind[],
): Promise<Authority> {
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
    if (!keys.some((kind) => hashes[kind] && keyMatches(key, hashes[kind]))) {
      throw new Refusal('forbidden', `This needs ${needed}.`);
    }
    return { key, room };
  });
}
