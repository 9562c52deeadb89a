import { afterAll, beforeAll } from 'vitest';
import { startApp } from './app.ts';
import { startRedis, type TestRedis } from './redis.ts';
import { sharedDatabase } from './use-database.ts';

/** Two apps that share a database and a Redis, for a whole test file. */
export function useTwoApps(mongodbUri = sharedDatabase()) {
  const cluster = { mongodbUri, redis: undefined as unknown as TestRedis, a: '', b: '' };
  let apps = [];
  beforeAll(async () => {
    cluster.redis = await startRedis();
    apps = await Promise.all([0, 1].map(() => startApp(cluster.mongodbUri, { redisUrl: cluster.redis.url })));
    [cluster.a, cluster.b] = apps.map((app) => app.url);
  });
  afterAll(async () => {
    await Promise.all(apps.map((app) => app.close()));
    await cluster.redis.stop();
  });
  return cluster;
}
