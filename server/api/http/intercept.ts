import type { IncomingMessage, Server } from 'node:http';

/** Returns whether it has dealt with the request. */
type Interceptor = (event: 'request' | 'upgrade', request: IncomingMessage, ...rest: unknown[]) => boolean;

/** Sees each request and upgrade before any listener does, whenever that was added. The latest interceptor goes first. */
export function intercept(server: Server, takes: Interceptor): void {
  const emit = server.emit.bind(server) as (event: string, ...args: unknown[]) => boolean;
  server.emit = (event: string, ...args: unknown[]): boolean => {
    const taken = (event === 'request' || event === 'upgrade') && takes(event, ...(args as [IncomingMessage]));
    return taken || emit(event, ...args);
  };
}
