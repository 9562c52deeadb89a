import type { FastifyInstance, RouteOptions } from 'fastify';

/** Adds a route whose body is a file, as bytes, whatever its content type claims. */
export function addUploadRoute(app: FastifyInstance, options: RouteOptions, bodyLimit: number): void {
  void app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    // Fastify refuses a type that is empty or malformed before any parser sees it.
    scope.addHook('onRequest', async ({ raw }) => {
      raw.headers['content-type'] = 'application/octet-stream';
    });
    scope.route({ ...options, bodyLimit });
  });
}
