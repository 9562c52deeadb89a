import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import type { Log } from '../../runtime/log.ts';

const COMMAND_TIMEOUT_MS = 1000;
const RECONNECT_MS = 500;
/** The replies of a Redis that is too old or whose user lacks a right, to a command or to a script. Waiting mends neither. */
const LASTING_REFUSAL = /NOPERM|ACL failure|user executing the script|unknown (redis )?command/i;

/** Redis may be away at any time, even at start. Nothing that uses it may depend on an answer. */
export interface RedisLink {
  /** Fails at once while Redis is down. */
  commands: Redis;
  /** Subscribes again by itself. */
  subscriber: Redis;
  /** Starts every key and channel. */
  prefix: string;
  /** Runs a Lua script on one key. Gives undefined if that fails. */
  run(script: string, key: string, ...args: (string | number)[]): Promise<unknown>;
  /** Aborts once Redis has refused something that Tallyroom needs. */
  refused: AbortSignal;
  close(): void;
}

/** The adapter drops the promises of these calls, and one that rejects would end the process. */
function catchFailures(client: Redis, onFailure: (error: Error) => void): void {
  for (const name of ['publish', 'subscribe', 'psubscribe', 'unsubscribe', 'punsubscribe'] as const) {
    const send = client[name].bind(client) as (...args: unknown[]) => Promise<unknown>;
    Object.assign(client, { [name]: (...args: unknown[]) => send(...args).catch(onFailure) });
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

/** Hosted Redis often needs the server's name to pick a certificate, and Node sends none unless told. */
function tlsOptions(url: string): { servername?: string } | undefined {
  const { protocol, hostname } = new URL(url);
  if (protocol !== 'rediss:') return undefined;
  return isIP(hostname) || hostname.startsWith('[') ? {} : { servername: hostname };
}

export function connectRedis(url: string, deployment: string, log: Log): RedisLink {
  const shared = { retryStrategy: (): number => RECONNECT_MS, tls: tlsOptions(url) };
  const commands = new Redis(url, {
    ...shared,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    commandTimeout: COMMAND_TIMEOUT_MS,
    // A frozen Redis then counts as down, and commands stop waiting for it.
    socketTimeout: 2 * COMMAND_TIMEOUT_MS,
  });
  const subscriber = new Redis(url, { ...shared, maxRetriesPerRequest: null, keepAlive: 5000 });
  logOutages(commands, log);
  subscriber.on('error', () => {});

  const refusal = new AbortController();
  function onFailure({ message }: Error): undefined {
    if (refusal.signal.aborted || !LASTING_REFUSAL.test(message)) return;
    refusal.abort();
    log.error(
      { cause: message },
      'Redis refuses a command; voting carries on without its help. ' +
        'Use Redis 6.2 or later, with a user who may run scripts and use all channels, and restart Tallyroom',
    );
  }
  for (const client of [commands, subscriber]) catchFailures(client, onFailure);
  return {
    commands,
    subscriber,
    prefix: `tallyroom:${deployment}`,
    run: (script, key, ...args) => commands.eval(script, 1, key, ...args).catch(onFailure),
    refused: refusal.signal,
    close() {
      // quit() would hang while Redis is down.
      commands.disconnect();
      subscriber.disconnect();
    },
  };
}
