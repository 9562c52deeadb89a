import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import type { Core } from '../../main/core.ts';
import { sharedRun } from '../../runtime/batcher.ts';
import type { Described } from './openapi/operation.ts';

const probe: Omit<Described, 'path' | 'summary'> = {
  method: 'GET',
  keys: [],
  reply: z.object({ ok: z.literal(true) }),
};

export const HEALTH_ROUTES: Described[] = [
  { ...probe, path: '/healthz', summary: 'Ask whether the process lives' },
  { ...probe, path: '/readyz', summary: 'Ask whether it can take votes. If not, 503' },
];

const READ_TIMEOUT_MS = 3000;

export function registerHealth(app: FastifyInstance, core: Core): void {
  // Anyone may ask, so callers share one question to the database.
  const reachPrimary = sharedRun(async () => {
    // A read, because mongos answers a ping by itself. The driver ignores `timeoutMS`.
    await core.store.meta.findOne({}, { signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
  });

  async function obstacle(): Promise<string | undefined> {
    if (core.draining) return 'This process is stopping.';
    return reachPrimary().then(
      () => undefined,
      () => 'The database has no reachable primary.',
    );
  }

  app.get('/healthz', async () => ({ ok: true }));
  app.get('/readyz', async (_request, reply) => {
    const message = await obstacle();
    return message ? reply.code(503).send({ code: 'unavailable', message }) : { ok: true };
  });
}
