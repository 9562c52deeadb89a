import type { MetaDoc } from '../../model/documents.ts';
import { Refusal } from '../../model/refusal.ts';
import type { Log } from '../runtime/log.ts';
import type { Scope } from './collections.ts';
import { latestFormat, type Migration, requireUsable } from './format.ts';
import type { Store } from './store.ts';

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
