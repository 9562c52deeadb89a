import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Listens for a moment and returns the address that it got. Rejects as `listen` does. */
export async function tryListening(port: number, host: string | undefined): Promise<AddressInfo> {
  const server = createServer((socket) => socket.destroy()).listen({ port, host });
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address;
}

export async function freePort(): Promise<number> {
  return (await tryListening(0, LOOPBACK)).port;
}

export function isPortFree(port: number): Promise<boolean> {
  return tryListening(port, LOOPBACK).then(
    () => true,
    () => false,
  );
}
