import { isIPv6 } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';
import { StartError } from '../../runtime/start-error.ts';
import { tryListening } from '../embedded/ports.ts';

type Interfaces = NodeJS.Dict<Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>[]>;

/** Bridges of containers and virtual machines, and tunnels: a phone in the room is on none of them. */
const VIRTUAL_INTERFACE =
  /^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vbox|bridge|u?tun|tap|wg|tailscale|zt)|virtual|vmware/i;

/**
 * Checks that we could listen, and returns the host to listen on. With none given that is every interface, over
 * IPv6 too where the machine has it.
 */
export async function checkListening(port: number, host: string | undefined): Promise<string> {
  const { address } = await tryListening(port, host).catch((error) => {
    throw explainListenError(error, port);
  });
  return host ?? address;
}

export function explainListenError(error: NodeJS.ErrnoException, port: number): Error {
  switch (error.code) {
    case 'EADDRINUSE':
      return new StartError(`Port ${port} is in use. Stop the program that has it, or set PORT to another port.`);
    case 'EACCES':
      return new StartError(`This user may not listen on port ${port}. Set PORT to another port, from 1024 up.`);
    case 'EADDRNOTAVAIL':
    case 'EAFNOSUPPORT':
    case 'EINVAL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return new StartError('HOST is not an address of this machine. Leave it unset to listen on every interface.');
    default:
      return error;
  }
}

/** The host that other devices should use to reach a server that listens on `host`. */
export function reachableHost(host: string, interfaces: Interfaces): string {
  if (host !== '::' && host !== '0.0.0.0') return host;
  const candidates = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'))
      .map(({ address }) => ({ address, virtual: VIRTUAL_INTERFACE.test(name) })),
  );
  return (candidates.find(({ virtual }) => !virtual) ?? candidates[0])?.address ?? 'localhost';
}

export function httpUrl(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
