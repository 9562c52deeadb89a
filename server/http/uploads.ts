import { errorCodes, type FastifyInstance, type RouteOptions } from 'fastify';
import { sendError } from './errors.ts';

/** Adds a route whose body is a file, as bytes, whatever its content type claims. */
export function addUploadRoute(app: FastifyInstance, options: RouteOptions, bodyLimit: number): void {
  void app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    // Fastify refuses a type that is empty or malformed before any parser sees it.
    scope.addHook('onRequest', async ({ raw }) => {
      raw.headers['content-type'] = 'application/octet-stream';
    });
    scope.setErrorHandler((error: Error, request, reply) => {
      if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) {
        error.message = `The file is larger than ${bodyLimit / 2 ** 20} MB.`;
      }
      return sendError(error, request, reply);
    });
    scope.route({ ...options, bodyLimit });
  });
}
