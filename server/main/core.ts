import { createAdapter } from '@socket.io/redis-adapter';
import type { ServerKey } from '../access/server-key.ts';
import { serverKeyOf } from '../access/server-key.ts';
import type { TrustProxy } from '../api/limits/address.ts';
import { Guesses } from '../api/limits/guesses.ts';
import { createUploadReader, type UploadReader } from '../files/sheets/read/reader.ts';
import { Feed } from '../live/feed.ts';
import type { RoomServer } from '../live/group.ts';
import { Hub } from '../live/live-rooms.ts';
import type { NewsListener } from '../live/news.ts';
import { createSubmissions, type Submissions } from '../rooms/items/submissions.ts';
import { createNicknames, type Nicknames } from '../rooms/players/nicknames.ts';
import { Countdowns } from '../rooms/polls/countdowns.ts';
import type { Services } from '../rooms/services.ts';
import { type BallotBox, createBallotBox } from '../rooms/votes/ballot-box.ts';
import { Chore } from '../runtime/chore.ts';
import type { Log } from '../runtime/log.ts';
import { createMetrics } from '../runtime/metrics.ts';
import { adapterBus, NO_BUS } from '../storage/redis/bus.ts';
import { Lease } from '../storage/redis/lease.ts';
import { connectRedis } from '../storage/redis/redis.ts';
import { TurnQueue } from '../storage/redis/turn-queue.ts';
import { Turns } from '../storage/redis/turns.ts';
import type { Store } from '../storage/store.ts';
import { purgeLeftovers } from '../storage/trash.ts';
import { Courier } from '../webhooks/sender.ts';

const CLOCK_SYNC_MS = 10_000;

export interface CoreOptions {
  store: Store;
  log: Log;
  io: RoomServer;
  redisUrl: string | undefined;
  adminKey: string;
  trustProxy: TrustProxy;
  publicUrl(): string;
}

/** One process's running parts. HTTP routes and socket handlers are thin layers over it. */
export interface Core extends Services {
  ballotBox: BallotBox;
  submissions: Submissions;
  nicknames: Nicknames;
  readUpload: UploadReader;
  hub: Hub;
  serverKey: ServerKey;
  guesses: Guesses;
  publicUrl(): string;
  /** True once the process has begun to stop. It then takes nothing new. */
  draining: boolean;
  /** Finishes the writes in hand. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

export function startCore({ store, log, io, redisUrl, adminKey, trustProxy, publicUrl }: CoreOptions): Core {
  const redis = redisUrl === undefined ? undefined : connectRedis(redisUrl, store.deployment, log);
  if (redis) io.adapter(createAdapter(redis.commands, redis.subscriber, { key: redis.prefix }));
  const bus = redis ? adapterBus(io) : NO_BUS;
  const metrics = createMetrics({ sockets: () => io.engine.clientsCount, rooms: () => hub.size });
  const services: Services = { store, log, metrics, turns: new Turns(redis && new TurnQueue(redis)) };

  const hub: Hub = new Hub(bus, { store, log, metrics, io, publicUrl });
  const countdowns = new Countdowns(services);
  const courier = new Courier(store, log);
  const chores = [
    new Chore({ name: 'loading countdowns', log, work: () => countdowns.load() }),
    new Chore({ name: 'finishing deletions', log, work: () => purgeLeftovers(store) }),
  ];
  const listener: NewsListener = {
    resumed() {
      hub.reload();
      courier.wake();
      for (const chore of chores) chore.request();
    },
    heard(news) {
      if (news.of === 'delivery') return courier.wake();
      hub.hear(news);
      if (news.of === 'poll' && news.state) countdowns.notice(news.state.poll);
    },
  };
  const feed = new Feed({ store, log, listener, channel: bus.channel('news'), lease: redis && new Lease(redis) });
  // A failed reading leaves the last one in place.
  const clockSync = setInterval(() => store.clock.sync().catch(() => {}), CLOCK_SYNC_MS);

  const core: Core = {
    ...services,
    ballotBox: createBallotBox(services),
    submissions: createSubmissions(services),
    nicknames: createNicknames(store),
    readUpload: createUploadReader(),
    hub,
    serverKey: serverKeyOf(adminKey, store),
    guesses: new Guesses(trustProxy, metrics.guessedWrong),
    publicUrl,
    draining: false,
    async drain() {
      core.draining = true;
      core.guesses.release();
      await Promise.all([core.ballotBox.drain(), core.submissions.drain(), core.nicknames.drain()]);
    },
    async stop() {
      clearInterval(clockSync);
      for (const part of [hub, metrics, countdowns, courier, ...chores]) part.stop();
      await feed.stop();
      redis?.close();
    },
  };
  return core;
}
