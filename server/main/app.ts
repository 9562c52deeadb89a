import Fastify, { type FastifyInstance, type FastifyServerOptions, LogController } from 'fastify';
import { CONNECTION_OPTIONS } from '../api/http/connections.ts';
import { sendError } from '../api/http/errors.ts';
import { publicUrlOf } from '../api/http/public-url.ts';
import { acceptSubPath } from '../api/http/sub-path.ts';
import { describeError } from '../runtime/safe-errors.ts';
import type { TallyroomOptions } from './options.ts';
import { mountTallyroom } from './plugin.ts';

export interface AppOptions extends TallyroomOptions, Pick<FastifyServerOptions, 'logger'> {}

/** The server, connected and ready but not yet listening. `close()` stops it gracefully. */
export async function buildApp({ logger, ...options }: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({
    ...CONNECTION_OPTIONS,
    trustProxy: options.trustProxy,
    // Fastify logs errors of its own too.
    logger: logger && { ...(logger === true ? {} : logger), serializers: { err: describeError } },
    logController: new LogController({ disableRequestLogging: true }),
    frameworkErrors: sendError,
    // Preparing a new database on a slow machine can outlast the default.
    pluginTimeout: 0,
  });
  await app.register(mountTallyroom, { ownsRoot: true, pages: options.webRoot !== undefined, ...options });
  acceptSubPath(app.server, () => publicUrlOf(app, options));
  await app.ready();
  return app;
}
