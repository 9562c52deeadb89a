import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { Server as TlsServer } from 'node:tls';

// Fastify routes no upgrades, so WebSockets are taken from Node's server. Twice, Node 20 has no supported way.

interface Upgrades {
  isOurs(url: string): boolean;
  take(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

/**
 * Serves an upgrade that nobody wants, such as `h2c`, as an ordinary request. Node does so only while a server has no
 * `upgrade` listener at all, and has by now detached its parser. So the request is put back without that header.
 */
function serveWithoutUpgrade(server: Server, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const lines = [`${request.method} ${request.url} HTTP/${request.httpVersion}`];
  for (const [name, values = []] of Object.entries(request.headersDistinct)) {
    if (name !== 'upgrade') lines.push(...values.map((value) => `${name}: ${value}`));
  }
  socket.unshift(Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1'), head]));
  server.emit(server instanceof TlsServer ? 'secureConnection' : 'connection', socket);
}

export function listenForUpgrades(server: Server, { isOurs, take }: Upgrades): void {
  server.on('upgrade', (request, socket, head) => {
    if (isOurs(request.url ?? '')) take(request, socket, head);
    else if (server.listenerCount('upgrade') === 1) serveWithoutUpgrade(server, request, socket, head);
  });
}

/**
 * For a server that belongs to another app. Node gives an upgrade to every listener, and those of `ws` and
 * @fastify/websocket answer or close any that they do not know. Only wrapping `emit` keeps ours from them.
 */
export function hideUpgradesFromApp(server: Server, { isOurs, take }: Upgrades): void {
  const emit = server.emit.bind(server) as (event: string, ...args: unknown[]) => boolean;
  server.emit = (event: string, ...args: unknown[]): boolean => {
    const upgrade = args as Parameters<typeof take>;
    if (event !== 'upgrade' || !isOurs(upgrade[0].url ?? '')) return emit(event, ...args);
    take(...upgrade);
    return true;
  };
}
