import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { StartError } from '../../runtime/start-error.ts';
import { freePort, LOOPBACK } from './ports.ts';
import { readIfPresent, writePrivateFile } from './private-file.ts';

export const REPLICA_SET = 'rs0';
export const USER = 'tallyroom';

const accessSchema = z.object({ port: z.int(), password: z.hex(), memberKey: z.hex() });

/** How to reach the embedded database. `memberKey` is the replica set's own secret, used only to set it up. */
export type Access = z.infer<typeof accessSchema>;

export function mongodbFolder(dataDir: string): string {
  return join(dataDir, 'mongodb');
}

function accessFile(dataDir: string): string {
  return join(mongodbFolder(dataDir), 'access.json');
}

export async function readAccess(dataDir: string): Promise<Access | undefined> {
  const text = await readIfPresent(accessFile(dataDir));
  if (text === undefined) return undefined;
  try {
    return accessSchema.parse(JSON.parse(text));
  } catch {
    throw new StartError(`${accessFile(dataDir)} is damaged. Delete it: a new one is made, and no vote is lost.`);
  }
}

export async function createAccess(dataDir: string): Promise<Access> {
  const secret = (): string => randomBytes(24).toString('hex');
  const access = { port: await freePort(), password: secret(), memberKey: secret() };
  await saveAccess(dataDir, access);
  return access;
}

export function saveAccess(dataDir: string, access: Access): Promise<void> {
  return writePrivateFile(accessFile(dataDir), JSON.stringify(access));
}

export function connectionString({ port, password }: Access): string {
  return `mongodb://${USER}:${password}@${LOOPBACK}:${port}/tallyroom?replicaSet=${REPLICA_SET}&authSource=admin`;
}
