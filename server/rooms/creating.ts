import { MongoServerError } from 'mongodb';
import type { RoomDoc } from '../../model/documents.ts';
import type { NewRoom } from '../../model/index.ts';
import { invalid } from '../../model/input/parse.ts';
import { newJoinCode } from '../access/join-code.ts';
import { verificationKey } from '../access/jwt-key.ts';
import { newSecret } from '../access/secrets.ts';
import type { Scope } from '../storage/collections.ts';
import { readPolls } from '../storage/polls.ts';
import { readRoom } from '../storage/rooms.ts';
import type { Store } from '../storage/store.ts';
import { copyWebhooks } from '../webhooks/webhooks.ts';
import { copyInvites } from './invites/making.ts';
import type { KeyedRoom } from './keys.ts';
import { newKeys } from './keys.ts';
import { copyPolls } from './polls/copying.ts';
import { newestWordings } from './polls/rounds.ts';

const DUPLICATE_KEY = 11000;

type RoomSettings = Pick<RoomDoc, 'title' | 'identity' | 'reactions' | 'approveNicknames' | 'wordList' | 'heldWords'>;

async function insertRoom(tx: Scope, serverKey: Buffer, settings: RoomSettings, now: number): Promise<KeyedRoom> {
  const { fields, ...keys } = newKeys(serverKey);
  const room: RoomDoc = {
    _id: newJoinCode(),
    version: 1,
    ...settings,
    locked: false,
    current: null,
    place: null,
    screen: 'poll',
    createdAt: now,
    salt: newSecret(),
    ...fields,
    pollCount: 0,
    hasQuiz: false,
    nextPosition: 0,
    playersVersion: 0,
    accessVersion: 0,
    inviteCount: 0,
    revokedCount: 0,
  };
  await tx.rooms.insertOne(room, { session: tx.session });
  return { room, ...keys };
}

/** Tries again if the random code is taken. */
async function withFreeCode(create: () => Promise<KeyedRoom>): Promise<KeyedRoom> {
  try {
    return await create();
  } catch (error) {
    if (error instanceof MongoServerError && error.code === DUPLICATE_KEY) return withFreeCode(create);
    throw error;
  }
}

export async function createRoom(
  store: Store,
  serverKey: Buffer,
  { title, identity = 'open', jwt }: NewRoom,
): Promise<KeyedRoom & { jwtSecret?: string }> {
  if (jwt && identity !== 'jwt') throw invalid('jwt', 'Only a room whose identity is `jwt` has such a key');
  const settings = { title, identity, reactions: true, approveNicknames: false, wordList: true, heldWords: [] };
  if (identity !== 'jwt') return withFreeCode(() => insertRoom(store, serverKey, settings, store.clock.now()));

  const secret = newSecret() + newSecret();
  const key = verificationKey(jwt ?? { secret });
  const created = await withFreeCode(() =>
    store.transact(async (tx) => {
      const keyed = await insertRoom(tx, serverKey, settings, store.clock.now());
      await tx.jwtKeys.insertOne({ _id: keyed.room._id, ...key }, { session: tx.session });
      return keyed;
    }),
  );
  return { ...created, jwtSecret: jwt ? undefined : secret };
}

/** A new room with the same settings, guests and webhooks, and each question once, as a draft. */
export function duplicateRoom(store: Store, serverKey: Buffer, code: string, newTitle?: string): Promise<KeyedRoom> {
  return withFreeCode(() =>
    store.transact(async (tx) => {
      const { title, identity, reactions, approveNicknames, wordList, heldWords } = await readRoom(tx, code);
      const settings = { title: newTitle ?? title, identity, reactions, approveNicknames, wordList, heldWords };
      const copy = await insertRoom(tx, serverKey, settings, store.clock.now());
      await copyPolls(tx, copy.room._id, newestWordings(await readPolls(tx, code)));
      if (identity === 'invite') await copyInvites(tx, serverKey, code, copy.room._id);
      const jwtKey = await tx.jwtKeys.findOne({ _id: code }, { session: tx.session });
      if (jwtKey) await tx.jwtKeys.insertOne({ ...jwtKey, _id: copy.room._id }, { session: tx.session });
      await copyWebhooks(tx, code, copy.room._id);
      return { ...copy, room: await readRoom(tx, copy.room._id) };
    }),
  );
}
