import type { Address } from '../address.ts';
import { TallyroomError } from '../error.ts';

/** What a proxy says while the server behind it is away or busy. A browser gives 0 for a redirect, which it follows. */
function isAwayOrBusy(status: number): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

// Requests that a Tallyroom refuses at once, in words that tell it from other servers.
const SOCKET_PROBE = { path: '/socket.io/?EIO=4&transport=none', reply: '"Transport unknown"' };
const API_PROBE = { path: '/api/rooms', reply: '"code":"forbidden"' };

/**
 * Socket.IO does not say why it failed, so this asks over plain HTTP. Resolves with an error only if something answers
 * that is no Tallyroom. `speaksSocketIo`: it accepted the socket, and may be another app's Socket.IO.
 */
export async function findWrongAddress(
  { origin, path }: Address,
  speaksSocketIo: boolean,
  init: Pick<RequestInit, 'headers' | 'signal'>,
): Promise<TallyroomError | undefined> {
  const probe = speaksSocketIo ? API_PROBE : SOCKET_PROBE;
  try {
    const response = await fetch(origin + path + probe.path, { ...init, redirect: 'manual' });
    if ((await response.text()).includes(probe.reply) || isAwayOrBusy(response.status)) return undefined;
    const target = response.headers.get('location');
    const answer = target ? `a redirect to ${target}` : `HTTP ${response.status}`;
    const message = `There is no Tallyroom at the URL ${origin + path}: something else answers, with ${answer}. Check the URL and its sub-path.`;
    return new TallyroomError({ code: 'invalid', message, field: 'url' });
  } catch {
    // Nothing answers, so the server may be away.
    return undefined;
  }
}
