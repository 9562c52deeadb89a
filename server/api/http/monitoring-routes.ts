import { z } from 'zod';
import { Refusal } from '../../../model/refusal.ts';
import type { Metrics } from '../../runtime/metrics.ts';
import { type Route, route } from './route.ts';

interface Needs {
  metrics: Metrics;
  isStopping(): boolean;
  /** Rejects if the database has no reachable primary. */
  reachPrimary(): Promise<void>;
}

const ok = z.object({ ok: z.literal(true) });

export function monitoringRoutes({ metrics, isStopping, reachPrimary }: Needs): Route[] {
  return [
    route({
      method: 'GET',
      path: '/metrics',
      summary: "Read this process's metrics, as Prometheus text",
      action: 'readMetrics',
      reply: z.string(),
      replyTypes: ['text/plain'],
      handle({ reply }) {
        reply.type(metrics.registry.contentType);
        return metrics.registry.metrics();
      },
    }),
    route({
      method: 'GET',
      path: '/healthz',
      summary: 'Ask whether the process lives',
      action: null,
      reply: ok,
      handle: async () => ({ ok: true as const }),
    }),
    route({
      method: 'GET',
      path: '/readyz',
      summary: 'Ask whether it can take votes. If not, 503',
      action: null,
      reply: ok,
      async handle() {
        if (isStopping()) throw new Refusal('unavailable', 'This process is stopping.');
        await reachPrimary().catch(() => {
          throw new Refusal('unavailable', 'The database has no reachable primary.');
        });
        return { ok: true as const };
      },
    }),
  ];
}
