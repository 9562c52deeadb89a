import Fastify, { type FastifyInstance, type FastifyServerOptions, LogController } from 'fastify';
import { sendError } from '../api/http/errors.ts';
import { CONNECTION_OPTIONS, redirectBareSubPath, stripSubPath } from '../api/http/standalone.ts';
import { describeError } from '../runtime/safe-errors.ts';
import type { TallyroomOptions } from './options.ts';
import { mountTallyroom } from './plugin.ts';
import { publicUrlOf } from './public-url.ts';

export interface AppOptions extends TallyroomOptions, Pick<FastifyServerOptions, 'logger'> {}

/** The server, connected and ready but not yet listening. `close()` stops it gracefully. */
export async function buildApp({ logger, ...options }: AppOptions): Promise<FastifyInstance> {
  const publicUrl = (): string => publicUrlOf(app, options);
  const rewriteUrl = (url: string): string => stripSubPath(url, publicUrl());
  const app: FastifyInstance = Fastify({
    ...CONNECTION_OPTIONS,
    rewriteUrl: ({ url = '' }) => rewriteUrl(url),
    trustProxy: options.trustProxy,
    // Fastify logs errors of its own too.
    logger: logger && { ...(logger === true ? {} : logger), serializers: { err: describeError } },
    logController: new LogController({ disableRequestLogging: true }),
    frameworkErrors: sendError,
    // Preparing a new database on a slow machine can outlast the default.
    pluginTimeout: 0,
  });
  redirectBareSubPath(app, publicUrl);
  const settings = { ownsRoot: true, pages: options.webRoot !== undefined, ...options };
  await app.register(async (scope) => mountTallyroom(scope, settings, rewriteUrl));
  await app.ready();
  return app;
}
