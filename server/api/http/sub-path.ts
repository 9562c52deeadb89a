import type { Server, ServerResponse } from 'node:http';
import { intercept } from './intercept.ts';

/** Serves under the public address's sub-path too, so that it does not matter whether a proxy strips it. */
export function acceptSubPath(server: Server, publicUrl: () => string): void {
  intercept(server, (event, request, response) => {
    const subPath = new URL(publicUrl()).pathname;
    if (subPath === '/') return false;
    if (request.url?.startsWith(`${subPath}/`)) {
      request.url = request.url.slice(subPath.length);
    } else if (event === 'request' && request.url?.split('?')[0] === subPath) {
      // The start page finds its assets relative to an address that ends in a slash.
      (response as ServerResponse).writeHead(302, { location: `${subPath}/` }).end();
      return true;
    }
    return false;
  });
}
