import { MongoServerError } from 'mongodb';
import type { NewRoom } from 'tallyroom-client/protocol';
import { newJoinCode } from '../access/join-code.ts';
import { newSecret } from '../access/secrets.ts';
import { copyPolls } from '../polls/copying.ts';
import type { Scope } from '../storage/collections.ts';
import type { RoomDoc } from '../storage/documents.ts';
import { readPolls } from '../storage/polls.ts';
import { readRoom } from '../storage/rooms.ts';
import type { Store } from '../storage/store.ts';
import { type KeyedRoom, keyFields } from './keys.ts';

const DUPLICATE_KEY = 11000;

type RoomSettings = Pick<RoomDoc, 'title' | 'identity' | 'reactions' | 'approveNicknames'>;

async function insertRoom(tx: Scope, settings: RoomSettings, now: number): Promise<KeyedRoom> {
  const hostKey = newSecret();
  const room: RoomDoc = {
    _id: newJoinCode(),
    version: 1,
    ...settings,
    current: null,
    screen: 'poll',
    createdAt: now,
    salt: newSecret(),
    ...keyFields(hostKey),
    pollCount: 0,
    nextPosition: 0,
    playersVersion: 0,
  };
  await tx.rooms.insertOne(room, { session: tx.session });
  return { room, hostKey };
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

export function createRoom(store: Store, { title, identity = 'open' }: NewRoom): Promise<KeyedRoom> {
  const settings = { title, identity, reactions: true, approveNicknames: false };
  return withFreeCode(() => insertRoom(store, settings, store.clock.now()));
}

/** A new room with the same settings, and each question once, as a draft. */
export function duplicateRoom(store: Store, code: string, newTitle?: string): Promise<KeyedRoom> {
  return withFreeCode(() =>
    store.transact(async (tx) => {
      const { title, identity, reactions, approveNicknames } = await readRoom(tx, code);
      const settings = { title: newTitle ?? title, identity, reactions, approveNicknames };
      const copy = await insertRoom(tx, settings, store.clock.now());
      const polls = await readPolls(tx, code);
      const latestRounds = polls.filter((a) => !polls.some((b) => b.series === a.series && b.round > a.round));
      await copyPolls(tx, copy.room._id, latestRounds);
      return { ...copy, room: await readRoom(tx, copy.room._id) };
    }),
  );
}
