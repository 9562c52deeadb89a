import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { startCore } from './core.ts';
import { ROUTES, registerApi } from './http/api.ts';
import { allowAnyOrigin } from './http/cors.ts';
import { sendError } from './http/errors.ts';
import { registerHealth } from './http/health.ts';
import { registerOpenApi } from './http/openapi/document.ts';
import { registerPages } from './http/pages.ts';
import { prefixOf, publicUrlOf } from './http/public-url.ts';
import { guardConnections } from './limits/gate.ts';
import { SERVER_LIMITS } from './limits/server-limits.ts';
import { dropNonReaders } from './limits/unread.ts';
import { withSafeErrors } from './monitoring/safe-errors.ts';
import { checkOptions, type TallyroomOptions } from './options.ts';
import { notFound } from './refusal.ts';
import { acceptSockets } from './sockets/accept.ts';
import { attachSocketIo } from './sockets/attach.ts';
import { trackConnections } from './sockets/release.ts';
import { keepRoutes } from './sockets/sticky-route.ts';
import { connectStore } from './storage/connect.ts';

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
