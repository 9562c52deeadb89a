import { invalid } from './error.ts';

/** Where a server is. `path` is empty, or a sub-path without its last slash. */
export interface Address {
  origin: string;
  path: string;
}

/** Reads a server's URL. In a browser it may be relative to the page. */
export function parseAddress(url: string | URL): Address {
  try {
    const { protocol, origin, pathname } = new URL(url, globalThis.location?.href);
    if (/^https?:$/.test(protocol)) return { origin, path: pathname.replace(/\/+$/, '') };
  } catch {
    // Refused below, in words that say what is wanted.
  }
  throw invalid(`The server's address must be an http:// or https:// URL, not "${url}".`);
}
