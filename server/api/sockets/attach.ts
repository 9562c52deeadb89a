import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { Server as TlsServer } from 'node:tls';
import type { FastifyInstance } from 'fastify';
import fastifySocketIo from 'fastify-socket.io';
import type { RoomServer } from '../../live/audience.ts';
import { StartError } from '../../runtime/start-error.ts';
import { intercept } from '../http/intercept.ts';
import { prefixOf } from '../http/public-url.ts';
import { SERVER_LIMITS } from '../limits/server-limits.ts';

const PATH = '/socket.io';

/** Does what Node does on a server with no upgrade listener: serves the request as an ordinary one. */
function declineUpgrade(server: Server, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const lines = [`${request.method} ${request.url} HTTP/${request.httpVersion}`];
  for (const [name, values = []] of Object.entries(request.headersDistinct)) {
    if (name !== 'upgrade') lines.push(...values.map((value) => `${name}: ${value}`));
  }
  socket.unshift(Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1'), head]));
  server.emit(server instanceof TlsServer ? 'secureConnection' : 'connection', socket);
}

/** Gives `inner` the socket's requests, and hides them from the app's own listeners, which keep all the others. */
function divert(app: FastifyInstance, path: string, inner: Server): void {
  const { server } = app;
  intercept(
    server,
    (event, request, ...rest) => !!request.url?.startsWith(`${path}/`) && inner.emit(event, request, ...rest),
  );
  server.on('upgrade', (request, socket, head) => {
    if (server.listenerCount('upgrade') === 1) declineUpgrade(server, request, socket, head);
  });
  // On `localhost` Fastify opens a server for each further address, whose plain requests reach only its routes.
  app.route({
    method: ['GET', 'POST', 'OPTIONS'],
    url: `${PATH}/`,
    onRequest: (request, reply) => void inner.emit('request', request.raw, reply.hijack().raw),
    handler() {},
  });
}

/** Starts Socket.IO on a server of its own that never listens, because it takes over any server that it is given. */
export async function attachSocketIo(app: FastifyInstance, beforeClose: () => Promise<void>): Promise<RoomServer> {
  const path = prefixOf(app) + PATH;
  const inner = createServer();
  let io: unknown;
  // Node hands over this CommonJS module's whole `exports`; a bundler may unwrap it.
  const plugin = 'default' in fastifySocketIo ? (fastifySocketIo.default as typeof fastifySocketIo) : fastifySocketIo;
  await app.register(async (scope) => {
    await scope.decorate('server', inner).register(plugin, {
      path,
      serveClient: false,
      maxHttpBufferSize: SERVER_LIMITS.transportBytes,
      connectTimeout: SERVER_LIMITS.handshakeSeconds * 1000,
      cors: { origin: '*' },
      preClose: (done) => void beforeClose().finally(() => done()),
    });
    io = scope.getDecorator('io');
  });
  divert(app, path, inner);
  app.addHook('onReady', async () => {
    if ((app as { io?: Partial<RoomServer> }).io?.path?.() !== path) return;
    throw new StartError(
      `The app's own Socket.IO is at ${path} too. Give Tallyroom a prefix, or the app another path.`,
    );
  });
  return io as RoomServer;
}
