import { networkInterfaces } from 'node:os';
import { Server as TlsServer } from 'node:tls';
import type { FastifyInstance } from 'fastify';
import { httpUrl, reachableHost } from './cli/addresses.ts';
import type { TallyroomOptions } from './options.ts';

/** The app's prefix, with no slash at the end. */
export function prefixOf(app: FastifyInstance): string {
  return app.prefix.replace(/\/+$/, '');
}

function listeningUrl({ server }: FastifyInstance): string {
  const bound = server.address();
  if (!bound || typeof bound === 'string') return 'http://localhost';
  const url = httpUrl(reachableHost(bound.address, networkInterfaces()), bound.port);
  return server instanceof TlsServer ? url.replace('http:', 'https:') : url;
}

/** Where the server's root is for its users, with no slash at the end. Never from a request, whose Host anyone can set. */
export function publicUrlOf(app: FastifyInstance, { publicUrl = () => listeningUrl(app) }: TallyroomOptions): string {
  const url = (typeof publicUrl === 'string' ? publicUrl : publicUrl()).replace(/\/+$/, '');
  const prefix = prefixOf(app);
  return !prefix || new URL(url).pathname.endsWith(prefix) ? url : url + prefix;
}
