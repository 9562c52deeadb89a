import { type Route, route } from './route.ts';

export const metricsRoute: Route = route({
  method: 'GET',
  path: '/metrics',
  summary: "Read this process's metrics, as Prometheus text",
  keys: ['admin'],
  handle({ core: { metrics }, reply }) {
    reply.type(metrics.registry.contentType);
    return metrics.registry.metrics();
  },
});
