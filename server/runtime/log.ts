import type { FastifyBaseLogger } from 'fastify';

export type Log = Pick<FastifyBaseLogger, 'info' | 'warn' | 'error'>;

const QUIET_MS = 10_000;

/** For what can go wrong for thousands of sockets or rooms at once. */
export interface Warnings {
  warn(fields: object, message: string): void;
}

/** Logs each message at most once in ten seconds. `times` counts how often it came up since its last line. */
export function sparingly(log: Warnings): Warnings {
  const seen = new Map<string, { times: number; quietUntil: number }>();
  return {
    warn(fields, message) {
      const own = seen.get(message) ?? { times: 0, quietUntil: 0 };
      own.times++;
      if (performance.now() < own.quietUntil) return;
      seen.set(message, { times: 0, quietUntil: performance.now() + QUIET_MS });
      log.warn({ ...fields, times: own.times }, message);
    },
  };
}
