import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { readIfPresent, writePrivateFile } from '../embedded/private-file.ts';

export interface AdminKey {
  key: string;
  /** Where a generated key is kept. A key from ADMIN_KEY has none. */
  file?: string;
}

/** The key kept in the data folder, made on first use. The caller holds the folder's lock. */
export async function generatedAdminKey(dataDir: string): Promise<AdminKey> {
  const file = join(dataDir, 'admin-key');
  const kept = (await readIfPresent(file))?.trim();
  if (kept) return { key: kept, file };
  const key = randomBytes(24).toString('base64url');
  await writePrivateFile(file, `${key}\n`);
  return { key, file };
}
