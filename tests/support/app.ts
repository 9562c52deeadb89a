import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { type AppOptions, buildApp } from '../../server/main/app.ts';
import { ADMIN_KEY } from './server-process.ts';
import { sharedDatabase } from './use-database.ts';

/** The real app in this process, on a free loopback port. It serves pages only if given a `webRoot`. */
export async function startApp(mongodbUri: string, options: Partial<AppOptions> = {}, port = 0) {
  let url = 'http://127.0.0.1';
  const app = await buildApp({ mongodbUri, adminKey: ADMIN_KEY, publicUrl: () => url, ...options });
  await app.listen({ host: '127.0.0.1', port });
  const bound = (app.server.address() as AddressInfo).port;
  url = `http://127.0.0.1:${bound}`;
  return { app, url, port: bound, close: () => app.close() };
}

/** One app for a whole test file. `url` is set once the tests run. */
export function useApp(options: Partial<AppOptions> = {}, mongodbUri = sharedDatabase()) {
  const server = { url: '', mongodbUri };
  let running: Awaited<ReturnType<typeof startApp>> | undefined;
  beforeAll(async () => {
    running = await startApp(server.mongodbUri, options);
    server.url = running.url;
  });
  afterAll(() => running?.close());
  return server;
}
