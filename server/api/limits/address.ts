import type { IncomingMessage } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import ipaddr from 'ipaddr.js';

/** Whose forwarded headers count: everyone's, nobody's, or those of these addresses and ranges. */
export type TrustProxy = boolean | string[];

/** A /56, which is what one subscriber commonly gets. */
const IPV6_PREFIX_BYTES = 7;

function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return 'unknown';
  const parsed = ipaddr.process(address);
  return parsed.toByteArray().slice(0, IPV6_PREFIX_BYTES).join('.');
}

/** Returns the function that names where a request comes from. */
export function addressReader(trustProxy: TrustProxy): (request: IncomingMessage) => string {
  const trusts = Array.isArray(trustProxy) ? proxyAddr.compile(trustProxy) : (): boolean => trustProxy;
  // Some proxies add the client's port.
  return (request) => networkOf((proxyAddr(request, trusts) ?? '').replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, '$1$2'));
}
