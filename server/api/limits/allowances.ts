import { LRUCache } from 'lru-cache';
import type { Member } from '../../access/principal.ts';
import { TokenBucket } from '../../runtime/token-bucket.ts';
import { SERVER_LIMITS } from './server-limits.ts';

/** How many events each socket may send, and each voter over all their sockets, past ones too. An idle one costs nothing. */
export class Allowances {
  readonly #sockets = new WeakMap<object, TokenBucket>();
  readonly #voters = new LRUCache<string, TokenBucket>({
    max: SERVER_LIMITS.remembered,
    memoMethod: () => new TokenBucket(SERVER_LIMITS.voterBurst, SERVER_LIMITS.voterPerSecond),
  });

  take(socket: object, member: Member, cost?: number): boolean {
    let own = this.#sockets.get(socket);
    if (!own) {
      own = new TokenBucket(SERVER_LIMITS.socketBurst, SERVER_LIMITS.socketPerSecond);
      this.#sockets.set(socket, own);
    }
    return own.take(cost) && (member.role !== 'voter' || this.#voters.memo(member.voter).take(cost));
  }
}
