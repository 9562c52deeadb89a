import type { FastifyReply, FastifyRequest } from 'fastify';
import { ByteBudget } from '../../runtime/byte-budget.ts';
import { SERVER_LIMITS } from './server-limits.ts';

function announcedBytes({ raw: { headers }, routeOptions: { bodyLimit } }: FastifyRequest): number {
  if (headers['transfer-encoding']) return bodyLimit;
  const bytes = Number(headers['content-length'] ?? 0);
  // Fastify refuses a larger one unread.
  return bytes > bodyLimit ? 0 : bytes;
}

/** Bounds the large request bodies that a process holds. The others wait, unread. */
export class LargeBodies {
  readonly #budget = new ByteBudget(SERVER_LIMITS.largeBodiesBytes);
  readonly #work = new WeakMap<FastifyRequest, Promise<unknown>>();

  /** Resolves once the body may be read. It counts until the reply has gone. */
  async waitForSpace(request: FastifyRequest, { raw }: FastifyReply): Promise<void> {
    const bytes = announcedBytes(request);
    if (bytes <= SERVER_LIMITS.smallBodyBytes) return;
    const release = await this.#budget.claim(bytes);
    const { socket } = request;
    const end = (): void => {
      socket.off('close', end);
      (this.#work.get(request) ?? Promise.resolve()).then(release, release);
    };
    if (socket.destroyed) return end();
    // A reply that waits behind another on its connection is not told when that closes.
    socket.once('close', end);
    raw.once('close', end);
  }

  /** A caller who hangs up does not free a body that is still being worked on. */
  holdDuring(request: FastifyRequest, work: Promise<unknown>): void {
    this.#work.set(request, work);
  }
}
