import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Db, MongoClient } from 'mongodb';
import { waitAtMost } from '../../runtime/batcher.ts';
import { StartError } from '../../runtime/start-error.ts';
import { type Access, mongodbFolder, REPLICA_SET, USER } from './access.ts';
import type { MongodBinary } from './binary/source.ts';
import { type Child, describeExit, type Exit, STOP_TIMEOUT_MS } from './child.ts';
import { launchMongod } from './mongod.ts';
import { isPortFree, LOOPBACK } from './ports.ts';
import { writePrivateFile } from './private-file.ts';
import { configureReplicaSet, untilPrimary } from './replica-set.ts';

export interface MemberOptions {
  binary: MongodBinary;
  dataDir: string;
  testCommands?: boolean;
  signal?: AbortSignal;
}

/** Starts the set's one member and readies it for votes. Every step can be repeated, so a crash at any is harmless. */
export async function startMember(access: Access, { dataDir, ...options }: MemberOptions): Promise<Child> {
  const folder = mongodbFolder(dataDir);
  const keyFile = join(folder, 'member.key');
  await writePrivateFile(keyFile, access.memberKey);
  const mongod = await launchMongod({ ...options, folder, keyFile, port: access.port, replicaSet: REPLICA_SET });
  const client = connectAsMember(access, 30_000);
  try {
    const exit = await Promise.race([mongod.exited, setUp(client, access, options.signal)]);
    if (exit) throw new Error(`it stopped with ${describeExit(exit)}`);
    return { ...mongod, stop: () => stopMember(mongod, access) };
  } catch (error) {
    await mongod.stop();
    throw new StartError(`MongoDB did not get ready: ${(error as Error).message}. See mongod.log in ${folder}.`);
  } finally {
    await client.close();
  }
}

async function setUp(client: MongoClient, { port, password }: Access, signal?: AbortSignal): Promise<undefined> {
  await configureReplicaSet(client.db('local'), REPLICA_SET, [`${LOOPBACK}:${port}`]);
  await untilPrimary(client.db('admin'), signal);
  await saveUser(client.db('admin'), password);
}

/** It is asked first, because on Windows a signal kills outright, and the next start would have to recover. */
async function stopMember(mongod: Child, access: Access): Promise<Exit> {
  if (await askToShutDown(access)) await waitAtMost(STOP_TIMEOUT_MS, mongod.exited);
  return mongod.stop();
}

/** Shuts down a mongod that an earlier server left on our port. */
export async function stopAbandonedMember(access: Access, signal?: AbortSignal): Promise<void> {
  if ((await isPortFree(access.port)) || !(await askToShutDown(access))) return;
  for (let waits = 0; waits < 100 && !(await isPortFree(access.port)); waits++) await sleep(100, undefined, { signal });
}

/** Says whether it was reached. Only ours accepts the member key, so another program that has the port is never touched. */
async function askToShutDown(access: Access): Promise<boolean> {
  const client = connectAsMember(access, 3000);
  try {
    await client.connect();
  } catch {
    await client.close();
    return false;
  }
  // The reply to a shutdown is a closed connection.
  await client
    .db('admin')
    .command({ shutdown: 1, force: true, timeoutSecs: 0 }, { timeoutMS: STOP_TIMEOUT_MS })
    .catch(() => {});
  await client.close();
  return true;
}

/** Members sign in with the key file. That works before any user exists, so mongod is never open to all, even briefly. */
function connectAsMember({ port, memberKey }: Access, timeoutMs: number): MongoClient {
  return new MongoClient(`mongodb://${LOOPBACK}:${port}`, {
    auth: { username: '__system', password: memberKey },
    authSource: 'local',
    directConnection: true,
    serverSelectionTimeoutMS: timeoutMs,
  });
}

async function saveUser(admin: Db, password: string): Promise<void> {
  const { users } = await admin.command({ usersInfo: USER });
  const command = users.length === 0 ? 'createUser' : 'updateUser';
  await admin.command({ [command]: USER, pwd: password, roles: ['root'], mechanisms: ['SCRAM-SHA-256'] });
}
