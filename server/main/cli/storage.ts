import { StartError } from '../../runtime/start-error.ts';
import { type EmbeddedDatabase, startEmbeddedDatabase } from '../embedded/database.ts';
import { type AdminKey, generatedAdminKey } from './admin-key.ts';
import type { Settings } from './settings.ts';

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
    throw error;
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
