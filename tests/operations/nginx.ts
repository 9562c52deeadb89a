import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { locate, NGINX } from '../../scripts/setup/programs.js';
import { createTempFolder } from '../support/temp-folder.ts';
import { startWatched } from '../support/watched-process.ts';

/** nginx with the configuration that docker-compose.yml mounts. Only addresses and the temporary folder differ. */
export async function startNginx(port: number, serverPorts: number[]) {
  const command = locate(NGINX);
  if (!command) throw new Error(NGINX.advice);
  const folder = createTempFolder();
  // Under root, the workers run as another user.
  chmodSync(folder.path, 0o755);
  const config = readFileSync(join(ROOT, 'deploy', 'nginx.conf'), 'utf8')
    .replaceAll('/tmp/', `${folder.path}/`)
    .replace('listen 8080', `listen 127.0.0.1:${port}`)
    .replace(/server(\d):3000/g, (_, number) => `127.0.0.1:${serverPorts[number - 1]}`);
  const file = join(folder.path, 'nginx.conf');
  writeFileSync(file, config);
  const nginx = await startWatched(command, ['-c', file, '-g', 'daemon off;']);
  const ready = () => fetch(`http://127.0.0.1:${port}/readyz`).then(({ status }) => status, nginx.output);
  await vi.waitFor(async () => expect(await ready()).toBe(200), 30_000);
  return { stop: () => nginx.stop().then(folder.remove) };
}

/** A company's proxy: it passes plain requests on to `port`, and refuses every upgrade. */
export async function startProxyWithoutUpgrades(port: number) {
  let refused = 0;
  const proxy = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const onward = request({ host: '127.0.0.1', port, method, path, headers, agent: false }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(onward).on('error', () => outgoing.destroy());
    outgoing.on('close', () => onward.destroy());
  });
  proxy.on('upgrade', (_request, socket) => {
    refused++;
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    refused: () => refused,
    stop: () => proxy.close().closeAllConnections(),
  };
}
