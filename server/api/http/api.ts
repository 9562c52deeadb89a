import type { FastifyInstance, FastifyRequest, RouteOptions } from 'fastify';
import type { RoomDoc } from '../../../model/documents.ts';
import { parse } from '../../../model/input/parse.ts';
import { hashKey } from '../../access/secrets.ts';
import type { Core } from '../../main/core.ts';
import { SERVER_LIMITS } from '../limits/server-limits.ts';
import { type Authority, authorize } from './authorize.ts';
import { allowLongWork } from './connections.ts';
import { fileRoutes } from './file-routes.ts';
import { handleOnce, replySlotOf } from './idempotency.ts';
import { identityRoutes } from './identity-routes.ts';
import { itemRoutes } from './item-routes.ts';
import { metricsRoute } from './metrics-route.ts';
import { playerRoutes } from './player-routes.ts';
import { pollRoutes } from './poll-routes.ts';
import { roomRoutes } from './room-routes.ts';
import type { Route } from './route.ts';
import { replyWhenDone } from './slow-replies.ts';
import { addUploadRoute } from './uploads.ts';
import { webhookRoutes } from './webhook-routes.ts';

export const ROUTES: Route[] = [
  ...roomRoutes,
  ...pollRoutes,
  ...itemRoutes,
  ...playerRoutes,
  ...fileRoutes,
  ...identityRoutes,
  ...webhookRoutes,
  metricsRoute,
];

/** Many clients send a JSON content type with every request, also with those that have no body. */
function acceptEmptyJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    if (body === '') done(null, undefined);
    else void parseJson(request, body, done);
  });
}

export function registerApi(app: FastifyInstance, core: Core, adminKey: string, routes: Route[]): void {
  const adminKeyHash = hashKey(adminKey);
  const authorities = new WeakMap<FastifyRequest, Authority>();
  acceptEmptyJson(app);

  for (const route of routes) {
    const options: RouteOptions = {
      method: route.method,
      url: route.path,
      // Before the body is read, so that only a key's holder can make the server parse one.
      async onRequest(request, reply) {
        reply.header('cache-control', 'no-store');
        allowLongWork(reply.raw);
        authorities.set(request, await authorize(core, adminKeyHash, request, route));
      },
      async handler(request, reply) {
        const { key, room, replay } = authorities.get(request) as Authority;
        const params = request.params as Record<string, string>;
        const body = route.body && parse(route.body, request.body === undefined ? {} : request.body);
        const query = route.query && parse(route.query, request.query);
        const ref = { room: room?._id ?? '', poll: params.poll ?? '' };
        reply.code(route.status ?? 200);
        const call = { core, key, room: room as RoomDoc, ref, params, body, query, request, reply };
        const slot = await replySlotOf(core, request, key);
        const work = slot ? handleOnce(route, call, slot, replay) : route.handle(call);
        const result = await (route.slow ? replyWhenDone(reply, work) : work);
        // A download or a slow reply has sent itself.
        if (!reply.sent) return reply.send(result);
      },
    };
    if (route.uploadBytes) addUploadRoute(app, options, route.uploadBytes);
    else app.route({ ...options, bodyLimit: route.bodyBytes ?? SERVER_LIMITS.bodyBytes });
  }
}
