import { once } from 'node:events';
import type { Socket } from 'node:net';
import { LOOPBACK } from '../../../server/main/embedded/ports.ts';
import { dial, listen, shareFate } from './tcp.ts';

export interface Balancer {
  url: string;
  /** How many open connections lead to this port. */
  load(port: number): number;
  /** From now on, nothing that a server sends on the open connections arrives. */
  loseReplies(): void;
  /** Ends every open connection, and returns how many there were. */
  cut(): number;
  close(): void;
}

/** Round robin with no stickiness and no health check: a port that refuses is skipped, a frozen one is not. */
export async function startBalancer(ports: number[]): Promise<Balancer> {
  const routes = new Map<Socket, { port: number; server: Socket }>();
  let turn = 0;

  async function route(client: Socket): Promise<void> {
    const first = turn++;
    for (const index of ports.keys()) {
      const port = ports[(first + index) % ports.length] as number;
      const server = dial(port);
      if (!(await once(server, 'connect').catch(() => false))) continue;
      if (client.destroyed) return void server.destroy();
      routes.set(client, { port, server });
      client.on('close', () => routes.delete(client));
      shareFate(client, server);
      client.pipe(server).pipe(client);
      return;
    }
    client.destroy();
  }

  const { port, sockets, close } = await listen(route);
  return {
    url: `http://${LOOPBACK}:${port}`,
    load: (to) => [...routes.values()].filter((each) => each.port === to).length,
    loseReplies() {
      for (const [client, { server }] of routes) server.unpipe(client).resume();
    },
    cut: () => [...sockets].map((socket) => socket.destroy()).length,
    close,
  };
}
