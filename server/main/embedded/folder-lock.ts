import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { realpath, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';

export type Unlock = () => Promise<void>;

/**
 * Claims a folder for this process, or returns undefined when another holds it. The lock is a listening local socket
 * named after the folder: unlike a file with a process id, it ends with its owner, however that dies.
 */
export async function lockFolder(folder: string): Promise<Unlock | undefined> {
  const digest = createHash('sha256')
    .update(await realpath(folder))
    .digest('hex');
  const address = await socketAddress(`tallyroom-${digest.slice(0, 32)}`);
  const server = createServer((socket) => socket.destroy()).listen(address);
  try {
    await once(server, 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    throw error;
  }
  return async () => void (await once(server.close(), 'close'));
}

async function socketAddress(name: string): Promise<string> {
  if (process.platform === 'linux') return `\0${name}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // Elsewhere a socket is a file, which a killed owner leaves behind.
  const path = `/tmp/${name}.sock`;
  const probe = connect(path);
  await once(probe, 'connect').catch(() => rm(path, { force: true }));
  probe.destroy();
  return path;
}
