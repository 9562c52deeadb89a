import type { Server } from 'node:http';
import { intercept } from './intercept.ts';

/** Serves under the public address's sub-path too, so that it does not matter whether a proxy strips it. */
export function acceptSubPath(server: Server, publicUrl: () => string): void {
  intercept(server, (_event, request) => {
    const subPath = new URL(publicUrl()).pathname;
    if (subPath !== '/' && request.url?.startsWith(`${subPath}/`)) request.url = request.url.slice(subPath.length);
    return false;
  });
}
