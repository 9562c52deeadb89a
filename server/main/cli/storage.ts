import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { tellsOfFullDisk } from '../../../model/full-disk.ts';
import { StartError } from '../../runtime/start-error.ts';
import { type EmbeddedDatabase, startEmbeddedDatabase } from '../embedded/database.ts';
import { fullDataDir } from '../embedded/full-disk.ts';
import { readIfPresent, writePrivateFile } from '../embedded/private-file.ts';
import type { Settings } from './settings.ts';

export interface AdminKey {
  key: string;
  /** Where a generated key is kept. A key from ADMIN_KEY has none. */
  file?: string;
}

/** The key kept in the data folder, made on first use. The caller holds the folder's lock. */
async function generatedAdminKey(dataDir: string): Promise<AdminKey> {
  const file = join(dataDir, 'admin-key');
  const kept = (await readIfPresent(file))?.trim();
  if (kept) return { key: kept, file };
  const key = randomBytes(24).toString('base64url');
  await writePrivateFile(file, `${key}\n`);
  return { key, file };
}

export interface Storage {
  uri: string;
  label: string;
  adminKey: AdminKey;
  /** Resolves if the database is gone for good. */
  lost: Promise<Error>;
  stop(): Promise<void>;
}

/** The database that the settings name, or else the embedded one, and the admin key that goes with it. */
export async function openStorage(settings: Settings, signal: AbortSignal): Promise<Storage> {
  const { MONGODB_URI: uri, ADMIN_KEY: key, DATA_DIR: dataDir } = settings;
  if (uri) {
    if (!key)
      throw new StartError('ADMIN_KEY must be set with MONGODB_URI: a long secret, the same for every process.');
    return { uri, label: 'from MONGODB_URI', adminKey: { key }, lost: new Promise(() => {}), stop: async () => {} };
  }

  const database = await startEmbedded(settings, signal);
  try {
    const adminKey = key ? { key } : await generatedAdminKey(dataDir);
    return { ...database, label: `${database.label}, in ${dataDir}`, adminKey };
  } catch (error) {
    await database.stop();
    throw tellsOfFullDisk(error) ? fullDataDir(dataDir) : error;
  }
}

export function startEmbedded(settings: Settings, signal: AbortSignal): Promise<EmbeddedDatabase> {
  return startEmbeddedDatabase({
    dataDir: settings.DATA_DIR,
    cacheDir: settings.MONGODB_CACHE_DIR,
    downloadUrl: settings.MONGODB_DOWNLOAD_URL,
    report: console.error,
    signal,
  });
}
