import cors from '@fastify/cors';
import type { FastifyInstance } from 'fastify';
import fastifySocketIo from 'fastify-socket.io';
import type { RoomServer } from './broadcast/group.ts';
import { startCore } from './core.ts';
import { registerApi } from './http/api.ts';
import { sendError } from './http/errors.ts';
import { registerHealth } from './http/health.ts';
import { registerPages } from './http/pages.ts';
import type { TrustProxy } from './limits/address.ts';
import { guardConnections } from './limits/gate.ts';
import { SERVER_LIMITS } from './limits/server-limits.ts';
import { dropNonReaders } from './limits/unread.ts';
import { withSafeErrors } from './monitoring/safe-errors.ts';
import { notFound } from './refusal.ts';
import { acceptSockets } from './sockets/accept.ts';
import { trackConnections } from './sockets/release.ts';
import { connectStore } from './storage/connect.ts';

export interface TallyroomOptions {
  mongodbUri: string;
  redisUrl?: string | undefined;
  adminKey: string;
  /** What join links show, without a slash at the end. A function serves when the port is known only after listening. */
  publicUrl: string | (() => string);
  /** The folder of the built pages. Without it, only the API and the socket are served. */
  webRoot?: string | undefined;
  /** Whose forwarded headers say where a client is. Default: nobody's. */
  trustProxy?: TrustProxy | undefined;
  /** The most connections that this process holds. */
  maxSockets?: number | undefined;
}

export function publicUrlOf({ publicUrl }: Pick<TallyroomOptions, 'publicUrl'>): string {
  return (typeof publicUrl === 'string' ? publicUrl : publicUrl()).replace(/\/+$/, '');
}

/** The whole server, as a Fastify plugin. Its routes, hooks and error handling stay inside it. */
export async function tallyroom(app: FastifyInstance, options: TallyroomOptions): Promise<void> {
  const log = withSafeErrors(app.log);
  const store = await connectStore(options.mongodbUri, log);
  app.addHook('onClose', () => store.close());

  // Node hands over this CommonJS module's whole `exports`; a bundler may unwrap it.
  const socketPlugin =
    'default' in fastifySocketIo ? (fastifySocketIo.default as typeof fastifySocketIo) : fastifySocketIo;
  await app.register(socketPlugin, {
    path: `${app.prefix}/socket.io`,
    serveClient: false,
    maxHttpBufferSize: SERVER_LIMITS.transportBytes,
    connectTimeout: SERVER_LIMITS.handshakeSeconds * 1000,
    // Keys and secrets are sent on purpose, never as cookies, so no origin gains anything by calling.
    cors: { origin: '*' },
    preClose: (done) => void letClientsGo().finally(() => done()),
  });
  const { io } = app as FastifyInstance & { io: RoomServer };
  const core = startCore({
    store,
    log,
    io,
    redisUrl: options.redisUrl,
    adminKey: options.adminKey,
    trustProxy: options.trustProxy ?? false,
    publicUrl: () => publicUrlOf(options),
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
  acceptSockets(io, core);

  await app.register(cors, { origin: '*', methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'], maxAge: 3600 });
  app.addHook('onRequest', async (_request, reply) => void reply.header('x-content-type-options', 'nosniff'));
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request, reply) => sendError(notFound('address'), request, reply));
  registerHealth(app, core);
  registerApi(app, core, options.adminKey);
  if (options.webRoot) await registerPages(app, options.webRoot);
}
