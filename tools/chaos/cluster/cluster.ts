import { freePort } from '../../../server/main/embedded/ports.ts';
import { startRedis, type TestRedis } from '../../../tests/support/redis.ts';
import { createTempFolder } from '../../../tests/support/temp-folder.ts';
import { type Balancer, startBalancer } from './balancer.ts';
import { type Database, type Defer, startDatabase } from './database.ts';
import { DatabaseLink } from './database-link.ts';
import { ServerNode } from './server-node.ts';

export interface Cluster {
  database: Database;
  redis: TestRedis;
  nodes: ServerNode[];
  balancer: Balancer;
}

/** Three server processes behind a balancer, with their database and Redis, all on loopback. */
export async function startCluster(sharded: boolean, defer: Defer): Promise<Cluster> {
  const folder = createTempFolder();
  defer(folder.remove);
  const database = await startDatabase(folder.path, sharded, defer);
  const redis = await startRedis();
  defer(redis.kill);

  const nodes: ServerNode[] = [];
  for (const name of ['A', 'B', 'C']) {
    const link = await DatabaseLink.open(database.ports);
    defer(() => link.close());
    // The name lets Redis tell which process holds the lease or a turn.
    const env = { MONGODB_URI: link.reroute(database.uri), REDIS_URL: `${redis.url}?connectionName=${name}` };
    const node = new ServerNode(name, await freePort(), link, env);
    defer(() => node.end('kill'));
    nodes.push(node);
  }
  await Promise.all(nodes.map((node) => node.start()));
  const balancer = await startBalancer(nodes.map((node) => node.port));
  defer(balancer.close);
  return { database, redis, nodes, balancer };
}
