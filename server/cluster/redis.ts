import { Redis } from 'ioredis';
import type { Log } from '../log.ts';

const COMMAND_TIMEOUT_MS = 1000;
const RECONNECT_MS = 500;

/** Redis may be away at any time, even at start. Nothing that uses it may depend on an answer. */
export interface RedisLink {
  /** Fails at once while Redis is down. */
  commands: Redis;
  /** Subscribes again by itself. */
  subscriber: Redis;
  /** Starts every key and channel. */
  prefix: string;
  close(): void;
}

/** The adapter drops the promises of these calls, and one that rejects would end the process. */
function ignoreFailures(client: Redis): void {
  for (const name of ['publish', 'subscribe', 'psubscribe', 'unsubscribe', 'punsubscribe'] as const) {
    const send = client[name].bind(client) as (...args: unknown[]) => Promise<unknown>;
    Object.assign(client, { [name]: (...args: unknown[]) => send(...args).catch(() => 0) });
  }
}

function logOutages(client: Redis, log: Log): void {
  let away = false;
  client.on('error', (error: NodeJS.ErrnoException) => {
    if (!away) log.warn({ cause: error.message || error.code }, 'Redis is away; voting carries on without it');
    away = true;
  });
  client.on('ready', () => {
    if (away) log.info('Redis is back');
    away = false;
  });
}

export function connectRedis(url: string, deployment: string, log: Log): RedisLink {
  const retryStrategy = (): number => RECONNECT_MS;
  const commands = new Redis(url, {
    retryStrategy,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    commandTimeout: COMMAND_TIMEOUT_MS,
    // A frozen Redis then counts as down, and commands stop waiting for it.
    socketTimeout: 2 * COMMAND_TIMEOUT_MS,
  });
  const subscriber = new Redis(url, { retryStrategy, maxRetriesPerRequest: null, keepAlive: 5000 });
  logOutages(commands, log);
  subscriber.on('error', () => {});
  for (const client of [commands, subscriber]) ignoreFailures(client);
  return {
    commands,
    subscriber,
    prefix: `tallyroom:${deployment}`,
    close() {
      // quit() would hang while Redis is down.
      commands.disconnect();
      subscriber.disconnect();
    },
  };
}
