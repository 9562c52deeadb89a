import type { FastifyInstance, FastifyReply } from 'fastify';

/**
 * Lets any origin call the routes that are added from here on. Keys are sent on purpose, never as cookies, so no origin
 * gains anything by it. @fastify/cors claims `OPTIONS *` and a decorator, so it would collide with a host app's own.
 */
export function allowAnyOrigin(app: FastifyInstance, apiPaths: string[]): void {
  const allow = async (_request: unknown, reply: FastifyReply): Promise<void> =>
    void reply.header('access-control-allow-origin', '*');
  // Later than a host app's CORS hook. A refusal skips the first, and a download the second.
  app.addHook('preHandler', allow).addHook('onSend', allow);
  for (const path of new Set(apiPaths)) {
    app.options(path, (request, reply) =>
      reply
        .code(204)
        .headers({
          'access-control-allow-methods': 'GET, POST, PUT, PATCH, DELETE',
          'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '',
          'access-control-max-age': 3600,
          vary: 'Access-Control-Request-Headers',
        })
        .send(),
    );
  }
}
