import type { Db } from 'mongodb';
import type { MetaDoc } from '../../model/documents.ts';
import { Refusal } from '../../model/refusal.ts';
import type { Log } from '../runtime/log.ts';
import { StartError } from '../runtime/start-error.ts';
import type { Scope } from './collections.ts';
import { toFormat2 } from './format-2.ts';
import type { Store } from './store.ts';

/** Takes the stored data from one format to the next. */
export interface Migration {
  /** Makes new collections and indexes, which a transaction cannot. It may run more than once. */
  prepare?(db: Db): Promise<unknown>;
  /** Converts one small batch, and returns where to go on from, or null at the end. It starts from `''`. */
  step(tx: Scope, after: string): Promise<string | null>;
}

/** The first leads from format 1 to format 2. Only ever add to the end. */
export const MIGRATIONS: readonly Migration[] = [toFormat2];

export function latestFormat(migrations: readonly Migration[] = MIGRATIONS): number {
  return migrations.length + 1;
}

export function requireKnownFormat(what: string, format: number, latest: number = latestFormat()): void {
  if (format <= latest) return;
  throw new StartError(
    `${what} is in format ${format}, from a newer Tallyroom: this one knows formats up to ${latest}. ` +
      'Nothing was changed. Upgrade Tallyroom.',
  );
}

export function requireUsable({ format, restoring }: MetaDoc, latest: number = latestFormat()): void {
  requireKnownFormat('The database', format, latest);
  if (!restoring) return;
  throw new StartError(
    'The database holds only part of a backup: a restore is under way, or was interrupted. ' +
      'Wait for it, or run "tallyroom restore" again with the same file.',
  );
}

/**
 * Brings the data to the latest format. Each batch commits together with the note of how far it got, so there is no
 * lock to lose: of processes that try the same batch one commits it, and any of them goes on where a dead one stopped.
 */
export async function migrate(store: Store, migrations: readonly Migration[], log: Log): Promise<void> {
  let prepared: Migration | undefined;
  for (;;) {
    const seen = (await store.meta.findOne({ _id: 'tallyroom' })) as MetaDoc;
    requireUsable(seen, latestFormat(migrations));
    const target = seen.migratedTo ? seen.format : seen.format + 1;
    const migration = migrations[target - 2];
    if (!migration) return;
    if (migration !== prepared) {
      log.warn({ format: target }, 'migrating the stored data');
      await migration.prepare?.(store.db);
      prepared = migration;
    }
    await store
      .transact((tx) => runBatch(tx, migration, seen, target))
      .catch((error) => {
        // Held up for long by another process's batch.
        if (!(error instanceof Refusal && error.code === 'unavailable')) throw error;
      });
  }
}

async function runBatch(tx: Scope, migration: Migration, seen: MetaDoc, format: number): Promise<void> {
  const { meta, session } = tx;
  const _id = 'tallyroom';
  const after = seen.migratedTo?.after ?? '';
  // The format rises with the first batch, so that an older release refuses half-converted data.
  const claim = await meta.updateOne(
    { _id, format: seen.format, migratedTo: seen.migratedTo ?? { $exists: false } },
    { $set: { format }, $unset: { migratedTo: true } },
    { session },
  );
  if (claim.matchedCount === 0) return;
  const next = await migration.step(tx, after);
  if (next !== null) await meta.updateOne({ _id }, { $set: { migratedTo: { after: next } } }, { session });
}
