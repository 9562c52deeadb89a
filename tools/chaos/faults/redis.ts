import assert from 'node:assert/strict';
import { spyOnRedis, untilLeaseHeld, withRedis } from '../cluster/redis-spy.ts';
import { inTime, until } from '../until.ts';
import type { Fault, Outage, Stage } from './fault.ts';

/** Once Redis is back, the processes must use it again. */
function withReturn(stage: Stage, outage: Outage): Outage {
  return { ...outage, repair: () => spyOnRedis(stage, untilLeaseHeld) };
}

async function takeAway(stage: Stage, how: () => unknown): Promise<void> {
  const logs = stage.nodes.filter(({ well }) => well).map((node) => node.follow());
  await how();
  const ping = withRedis(stage.redis.url, (redis) => redis.ping());
  await assert.rejects(inTime('a ping', ping, 1000));
  await until('every process to miss Redis', () => logs.every((printed) => printed().includes('Redis is away')));
  stage.note(`Redis did not answer, and ${logs.length} processes logged its absence`);
}

function killFor(lastsMs: number): Fault {
  return async (stage) => {
    await takeAway(stage, stage.redis.kill);
    return withReturn(stage, { lastsMs, recover: stage.redis.restart });
  };
}

export const REDIS_FAULTS = {
  'redis-kill': killFor(4000),
  'redis-kill-long': killFor(125_000),

  async 'redis-freeze'(stage) {
    await takeAway(stage, () => process.kill(stage.redis.pid, 'SIGSTOP'));
    return withReturn(stage, { lastsMs: 8000, recover: () => void process.kill(stage.redis.pid, 'SIGCONT') });
  },

  async 'redis-flush'(stage) {
    let keys = 0;
    await withRedis(stage.redis.url, async (redis) => {
      for (let flushes = 0; flushes < 10; flushes++) {
        keys += await until('keys to flush', async () =>
          Number((await redis.multi().dbsize().flushall().exec())?.[0]?.[1]),
        );
      }
    });
    stage.note(`10 flushes removed ${keys} keys`);
    return withReturn(stage, { lastsMs: 0 });
  },

  async 'redis-restart'(stage) {
    const runId = (): Promise<string | undefined> =>
      withRedis(stage.redis.url, async (redis) => (await redis.info('server')).match(/run_id:(\w+)/)?.[1]);
    const before = await runId();
    await stage.redis.restart();
    assert.notEqual(await runId(), before);
    stage.note('Redis came back at once, with a new run id');
    return withReturn(stage, { lastsMs: 0 });
  },

  async 'redis-absent-at-start'(stage) {
    const nodes = stage.nodes.filter(({ well }) => well);
    await Promise.all(nodes.map((node) => node.end('stop')));
    await stage.redis.kill();
    const logs = nodes.map((node) => node.follow());
    await Promise.all(nodes.map((node) => node.start()));
    await until('every process to miss Redis', () => logs.every((printed) => printed().includes('Redis is away')));
    stage.note(`${nodes.length} processes started without Redis, and logged its absence`);
    return withReturn(stage, { lastsMs: 4000, recover: stage.redis.restart });
  },
} satisfies Record<string, Fault>;
