import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { LOOPBACK } from '../../../server/main/embedded/ports.ts';

export interface Listener {
  port: number;
  sockets: ReadonlySet<Socket>;
  close(): void;
}

/** Listens on a free loopback port. */
export async function listen(accept: (socket: Socket) => void): Promise<Listener> {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    accept(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    sockets,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

export function dial(port: number): Socket {
  return connect({ port, host: LOOPBACK, noDelay: true }).on('error', () => {});
}

/** When either closes, so does the other, after what it still has to send. */
export function shareFate(a: Socket, b: Socket): void {
  a.on('close', () => b.destroySoon());
  b.on('close', () => a.destroySoon());
}
