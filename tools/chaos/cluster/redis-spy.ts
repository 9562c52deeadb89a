import { Redis } from 'ioredis';
import { until } from '../until.ts';
import type { Cluster } from './cluster.ts';
import type { ServerNode } from './server-node.ts';

export async function withRedis<Result>(url: string, work: (redis: Redis) => Promise<Result>): Promise<Result> {
  const redis = new Redis(url, { retryStrategy: () => null, commandTimeout: 10_000, lazyConnect: true });
  redis.on('error', () => {});
  try {
    await redis.connect();
    return await work(redis);
  } finally {
    redis.disconnect();
  }
}

/** What Redis itself says of the lease and the turns. */
export interface RedisSpy {
  leaseHolder(): Promise<ServerNode | undefined>;
  /** Frees the lease for whichever process asks next. */
  dropLease(): Promise<unknown>;
  /** The processes in line for a poll. */
  turns(poll: string): Promise<Array<ServerNode | undefined>>;
}

/** Leases and tickets are random, so the spy watches which connection sends which. */
export function spyOnRedis<Result>({ redis, nodes }: Cluster, work: (spy: RedisSpy) => Promise<Result>) {
  return withRedis(redis.url, async (client) => {
    const connections = await until('the well processes to reach Redis', async () => {
      const list = (await client.client('LIST')) as string;
      return nodes.every(({ name, well }) => !well || list.split(` name=${name} `).length > 2) && list.split('\n');
    });
    const senders = new Map<string, ServerNode | undefined>();
    const monitor = await client.monitor();
    monitor.on('monitor', (_time: string, [command, , , , token]: string[], source: string) => {
      if (command !== 'eval' || !token) return;
      const connection = connections.find((line) => line.includes(` addr=${source} `));
      senders.set(
        token,
        nodes.find(({ name }) => connection?.includes(` name=${name} `)),
      );
    });
    const keyLike = async (pattern: string): Promise<string> => (await client.keys(pattern))[0] ?? pattern;
    return work({
      leaseHolder: async () => senders.get((await client.get(await keyLike('*:lease'))) ?? ''),
      dropLease: async () => client.del(await keyLike('*:lease')),
      turns: async (poll) => (await client.lrange(await keyLike(`*:turn:${poll}`), 0, -1)).map((id) => senders.get(id)),
    }).finally(() => monitor.disconnect());
  });
}

export function untilLeaseHeld(spy: RedisSpy): Promise<ServerNode> {
  return until('a process to hold the lease', spy.leaseHolder);
}
