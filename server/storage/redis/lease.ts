import { randomUUID } from 'node:crypto';
import type { RedisLink } from './redis.ts';

const LEASE_MS = 2500;

const HOLD = `
  local holder = redis.call('GET', KEYS[1])
  if holder and holder ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  return 1`;

const RELEASE = `if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end`;

/** Picks the one process that watches the database for all. Two holders at once only cost some work. */
export class Lease {
  readonly #redis: RedisLink;
  readonly #key: string;
  readonly #holder = randomUUID();

  constructor(redis: RedisLink) {
    this.#redis = redis;
    this.#key = `${redis.prefix}:lease`;
  }

  /** Takes the lease if it is free, or renews it. */
  async hold(): Promise<boolean> {
    return (await this.#redis.run(HOLD, this.#key, this.#holder, LEASE_MS)) === 1;
  }

  async release(): Promise<void> {
    await this.#redis.run(RELEASE, this.#key, this.#holder);
  }
}
