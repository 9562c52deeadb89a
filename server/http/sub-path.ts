import type { IncomingMessage, Server } from 'node:http';

/** Serves under the public address's sub-path too, so that it does not matter whether a proxy strips it. */
export function acceptSubPath(server: Server, publicUrl: () => string): void {
  const strip = (request: IncomingMessage): void => {
    const subPath = new URL(publicUrl()).pathname;
    if (subPath !== '/' && request.url?.startsWith(`${subPath}/`)) request.url = request.url.slice(subPath.length);
  };
  // Ahead of Socket.IO, which takes its requests before Fastify sees them.
  server.prependListener('request', strip);
  server.prependListener('upgrade', strip);
}
