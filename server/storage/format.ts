import type { Db } from 'mongodb';
import type { MetaDoc } from '../../model/documents.ts';
import { StartError } from '../runtime/start-error.ts';
import type { Scope } from './collections.ts';
import { toFormat2 } from './format-2.ts';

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
