import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

interface Page {
  path: string;
  file: string;
  /** From the page back to the server's root. Relative, so that it holds under any sub-path. */
  base: string;
  /** Pages that hold a key that can change things must not be framed. */
  frameable: boolean;
}

const PAGES: Page[] = [
  { path: '/', file: 'home.html', base: './', frameable: false },
  { path: '/r/:code', file: 'voter.html', base: '../', frameable: true },
  { path: '/r/:code/display', file: 'display.html', base: '../../', frameable: true },
  { path: '/r/:code/host', file: 'host.html', base: '../../', frameable: false },
];

const POLICY = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'";

export async function registerPages(app: FastifyInstance, webRoot: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: join(webRoot, 'assets'),
    prefix: '/assets/',
    // Their names change with their content.
    maxAge: '1y',
    immutable: true,
    preCompressed: true,
  });
  app.get('/sdk.js', (_request, reply) => reply.sendFile('sdk.js', webRoot, { maxAge: 0, immutable: false }));

  for (const { path, file, base, frameable } of PAGES) {
    const headers = {
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-cache',
      'content-security-policy': frameable ? POLICY : `${POLICY}; frame-ancestors 'none'`,
      'referrer-policy': 'no-referrer',
    };
    app.get(path, { prefixTrailingSlash: 'slash' }, async (_request, reply) => {
      const html = await readFile(join(webRoot, file), 'utf8');
      return reply.headers(headers).send(html.replace('<head>', `<head><base href="${base}">`));
    });
    if (path === '/') continue;
    // Typed or pasted with a slash at the end, it would have the wrong base.
    app.get(`${path}/`, (request, reply) => {
      const last = request.url.split('?')[0]?.split('/').at(-2);
      return reply.redirect(`../${last}`);
    });
  }
}
