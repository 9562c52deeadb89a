import { z } from 'zod';
import { type Route, route } from './route.ts';

export const metricsRoute: Route = route({
  method: 'GET',
  path: '/metrics',
  summary: "Read this process's metrics, as Prometheus text",
  keys: ['admin'],
  reply: z.string(),
  replyTypes: ['text/plain'],
  handle({ core: { metrics }, reply }) {
    reply.type(metrics.registry.contentType);
    return metrics.registry.metrics();
  },
});
