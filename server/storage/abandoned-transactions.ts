import type { Db, UUID } from 'mongodb';
import type { Log } from '../log.ts';

export const APP_NAME = 'tallyroom';
const ABANDONED_AFTER_MS = 1800;

interface IdleTransaction {
  lsid: { id: UUID };
  transaction: { parameters: { txnNumber: number }; timeActiveMicros: number };
}

/**
 * A process that dies or freezes in mid-transaction leaves its poll locked until MongoDB gives up on it, a minute later.
 * This aborts our own transactions that have stopped moving. That is always safe: a live owner just runs its own again.
 */
export class AbandonedTransactions {
  readonly #admin: Db;
  readonly #log: Log;
  #firstSeen = new Map<string, number>();
  #looking = false;

  constructor(admin: Db, log: Log) {
    this.#admin = admin;
    this.#log = log;
  }

  /** Call it repeatedly while a transaction is held up. */
  async abort(): Promise<void> {
    if (this.#looking) return;
    this.#looking = true;
    try {
      const abandoned = this.#unmoved(await this.#idleTransactions());
      if (abandoned.length === 0) return;
      await this.#admin.command({ killSessions: abandoned.map(({ lsid }) => ({ id: lsid.id })) });
      this.#log.warn({ count: abandoned.length }, 'aborted transactions that another process abandoned');
    } catch (err) {
      this.#log.warn({ err }, 'could not look for abandoned transactions');
    } finally {
      this.#looking = false;
    }
  }

  #idleTransactions(): Promise<IdleTransaction[]> {
    const ours = { type: 'idleSession', appName: APP_NAME, transaction: { $exists: true } };
    return this.#admin
      .aggregate<IdleTransaction>([{ $currentOp: { idleSessions: true } }, { $match: ours }], { readConcern: 'local' })
      .toArray();
  }

  #unmoved(idle: IdleTransaction[]): IdleTransaction[] {
    const now = performance.now();
    const seenBefore = this.#firstSeen;
    this.#firstSeen = new Map();
    return idle.filter(({ lsid, transaction }) => {
      const progress = `${lsid.id} ${transaction.parameters.txnNumber} ${transaction.timeActiveMicros}`;
      const since = seenBefore.get(progress) ?? now;
      this.#firstSeen.set(progress, since);
      return now - since >= ABANDONED_AFTER_MS;
    });
  }
}
