import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { notFound } from '../../model/refusal.ts';
import { ROUTES, registerApi } from '../api/http/api.ts';
import { allowAnyOrigin } from '../api/http/cors.ts';
import { sendError } from '../api/http/errors.ts';
import { registerHealth } from '../api/http/health.ts';
import { registerOpenApi } from '../api/http/openapi/document.ts';
import { registerPages } from '../api/http/pages.ts';
import { prefixOf, publicUrlOf } from '../api/http/public-url.ts';
import { guardConnections } from '../api/limits/packets.ts';
import { SERVER_LIMITS } from '../api/limits/server-limits.ts';
import { dropNonReaders } from '../api/limits/unread.ts';
import { acceptSockets } from '../api/sockets/accept.ts';
import { attachSocketIo } from '../api/sockets/attach.ts';
import { trackConnections } from '../api/sockets/release.ts';
import { keepRoutes } from '../api/sockets/sticky-route.ts';
import { withSafeErrors } from '../runtime/safe-errors.ts';
import { connectStore } from '../storage/connect.ts';
import { startCore } from './core.ts';
import { checkOptions, type TallyroomOptions } from './options.ts';

/** Puts the whole server into a Fastify scope of its own. */
export async function mountTallyroom(app: FastifyInstance, options: TallyroomOptions): Promise<void> {
  checkOptions(options, prefixOf(app));
  // This code runs from its bundle in dist/, beside the built pages.
  const { pages = true, webRoot = join(import.meta.dirname, 'web'), ownsRoot = prefixOf(app) !== '' } = options;
  const publicUrl = (): string => publicUrlOf(app, options);
  const log = withSafeErrors(app.log);
  const store = await connectStore(options.mongodbUri, log);
  app.addHook('onClose', () => store.close());

  const io = await attachSocketIo(app, letClientsGo);
  const core = startCore({
    store,
    log,
    io,
    redisUrl: options.redisUrl,
    adminKey: options.adminKey,
    trustProxy: options.trustProxy ?? false,
    publicUrl,
  });
  const releaseConnections = trackConnections(io);
  async function letClientsGo(): Promise<void> {
    await core.drain();
    await releaseConnections();
  }
  app.addHook('onClose', () => core.stop());
  guardConnections(io, options.maxSockets ?? SERVER_LIMITS.sockets, core.metrics);
  const stopSweeping = dropNonReaders(io, core.metrics);
  app.addHook('onClose', async () => stopSweeping());
  keepRoutes(io);
  acceptSockets(io, core);

  const routes = ROUTES.filter(({ path }) => ownsRoot || path.startsWith('/api/'));
  allowAnyOrigin(
    app,
    routes.map(({ path }) => path),
  );
  app.addHook('onRequest', async (_request, reply) => void reply.header('x-content-type-options', 'nosniff'));
  app.setErrorHandler(sendError);
  registerApi(app, core, options.adminKey, routes);
  if (pages) await registerPages(app, webRoot, ownsRoot);
  if (!ownsRoot) return;
  app.setNotFoundHandler((request, reply) => sendError(notFound('address'), request, reply));
  registerHealth(app, core);
  registerOpenApi(app, routes, publicUrl);
}
