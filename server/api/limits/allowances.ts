import { LRUCache } from 'lru-cache';
import type { Member } from '../../access/principal.ts';
import { TokenBucket } from '../../runtime/token-bucket.ts';
import { SERVER_LIMITS } from './server-limits.ts';

const { socketBurst, socketPerSecond, voterBurst, voterPerSecond, remembered } = SERVER_LIMITS;

/** A bucket that has filled up again is the same as a new one, so each newcomer clears those away. */
export function bucketsByVoter(burst: number, perSecond: number): LRUCache<string, TokenBucket> {
  const buckets: LRUCache<string, TokenBucket> = new LRUCache({
    max: remembered,
    memoMethod() {
      while (buckets.rvalues().next().value?.isFull) buckets.pop();
      return new TokenBucket(burst, perSecond);
    },
  });
  return buckets;
}

/**
 * How much each socket may ask, and each voter over all their sockets, past ones too. A voter's HTTP requests count as one
 * more socket of theirs. Nothing goes by address, which a whole hall shares, as do all the users of a chat bot.
 */
export class Allowances {
  readonly #sockets = new WeakMap<object, TokenBucket>();
  readonly #overHttp = bucketsByVoter(socketBurst, socketPerSecond);
  readonly #voters = bucketsByVoter(voterBurst, voterPerSecond);

  take({ socket, member }: { socket?: object; member: Member }, cost = 1): boolean {
    if (socket && !this.#ofSocket(socket).take(cost)) return false;
    if (member.role !== 'voter') return true;
    if (!socket && !this.#overHttp.memo(member.voter).take(cost)) return false;
    return this.#voters.memo(member.voter).take(cost);
  }

  #ofSocket(socket: object): TokenBucket {
    const bucket = this.#sockets.get(socket) ?? new TokenBucket(socketBurst, socketPerSecond);
    this.#sockets.set(socket, bucket);
    return bucket;
  }
}
