import { type Db, MongoServerError, type UUID } from 'mongodb';
import type { Log } from '../runtime/log.ts';

export const APP_NAME = 'tallyroom';
const ABANDONED_AFTER_MS = 1400;
/** On an overloaded database every transaction is held up, and looking for each would add to the load. */
const BETWEEN_LOOKS_MS = 300;
/** Unauthorized, CommandNotFound, CommandNotSupported, and the code with which Atlas's free tiers refuse a command. */
const NOT_ALLOWED = [13, 59, 115, 8000];

/** A transaction as one shard sees it. A replica set has one part for each. */
export interface TransactionPart {
  type: string;
  lsid: { id: UUID };
  transaction: { parameters: { txnNumber: number }; timeActiveMicros: number; timePreparedMicros?: number };
}

/**
 * The sessions whose transaction waits for its owner, by a key that changes whenever any part of it moves. A part that
 * waits for another shard, or for a two-phase commit, is idle too, but not abandoned.
 */
export function waitingForOwner(parts: TransactionPart[]): Map<string, UUID> {
  const sessions = new Map<string, TransactionPart[]>();
  for (const part of parts) sessions.set(String(part.lsid.id), [...(sessions.get(String(part.lsid.id)) ?? []), part]);
  const waiting = new Map<string, UUID>();
  for (const [session, own] of sessions) {
    if (own.some((part) => part.type !== 'idleSession' || part.transaction.timePreparedMicros !== undefined)) continue;
    const progress = own.map(
      ({ transaction }) => `${transaction.parameters.txnNumber}/${transaction.timeActiveMicros}`,
    );
    waiting.set(`${session} ${progress.sort()}`, (own[0] as TransactionPart).lsid.id);
  }
  return waiting;
}

/**
 * A process that dies or freezes in mid-transaction leaves its poll locked until MongoDB gives up on it, a minute later.
 * This aborts our own transactions that have stopped moving. That is always safe: a live owner just runs its own again.
 */
export class AbandonedTransactions {
  readonly #admin: Db;
  readonly #log: Log;
  #firstSeen = new Map<string, number>();
  #nextLookAt = 0;
  #allowed = true;

  constructor(admin: Db, log: Log) {
    this.#admin = admin;
    this.#log = log;
  }

  /** Call it repeatedly while a transaction is held up. */
  async abort(): Promise<void> {
    if (!this.#allowed || performance.now() < this.#nextLookAt) return;
    this.#nextLookAt = Number.POSITIVE_INFINITY;
    try {
      const abandoned = this.#unmoved(waitingForOwner(await this.#openTransactions()));
      if (abandoned.length === 0) return;
      await this.#admin.command({ killSessions: abandoned.map((id) => ({ id })) });
      this.#log.warn({ count: abandoned.length }, 'aborted transactions that another process abandoned');
    } catch (err) {
      this.#allowed = !(err instanceof MongoServerError && NOT_ALLOWED.includes(Number(err.code)));
      const message = this.#allowed
        ? 'could not look for abandoned transactions'
        : 'this database does not allow $currentOp or killSessions, so a crashed process can lock a poll for a minute';
      this.#log.warn({ err }, message);
    } finally {
      this.#nextLookAt = performance.now() + BETWEEN_LOOKS_MS;
    }
  }

  #openTransactions(): Promise<TransactionPart[]> {
    const ours = { appName: APP_NAME, transaction: { $exists: true } };
    return this.#admin
      .aggregate<TransactionPart>([{ $currentOp: { idleSessions: true } }, { $match: ours }], { readConcern: 'local' })
      .toArray();
  }

  #unmoved(waiting: Map<string, UUID>): UUID[] {
    const now = performance.now();
    const seenBefore = this.#firstSeen;
    this.#firstSeen = new Map();
    return [...waiting].flatMap(([progress, session]) => {
      const since = seenBefore.get(progress) ?? now;
      this.#firstSeen.set(progress, since);
      return now - since >= ABANDONED_AFTER_MS ? [session] : [];
    });
  }
}
