import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { tellsOfFullDisk } from '../../../model/full-disk.ts';
import { StartError } from '../../runtime/start-error.ts';
import { type Access, connectionString, createAccess, mongodbFolder, readAccess, saveAccess } from './access.ts';
import { type FindOptions, findMongod } from './binary/find.ts';
import type { Child } from './child.ts';
import { lockFolder, type Unlock } from './folder-lock.ts';
import { explainFailure, fullDataDir } from './full-disk.ts';
import { type MemberOptions, startMember, stopAbandonedMember } from './member.ts';
import { MongodBusyError } from './mongod.ts';
import { freePort, isPortFree } from './ports.ts';
import { type Supervisor, supervise } from './supervisor.ts';

const START_ATTEMPTS = 5;

export interface EmbeddedOptions extends FindOptions {
  dataDir: string;
  testCommands?: boolean;
}

export interface EmbeddedDatabase extends Supervisor {
  uri: string;
  /** For people: "MongoDB 8.0.23 (emulated)". */
  label: string;
}

/** Runs a one-member MongoDB replica set on loopback, with authentication and its data in `dataDir`. */
export async function startEmbeddedDatabase(options: EmbeddedOptions): Promise<EmbeddedDatabase> {
  const { dataDir, testCommands, report, signal } = options;
  const unlock = await lockDataDir(dataDir);
  try {
    const binary = await findMongod(options);
    const label = `MongoDB ${binary.version}${binary.emulated ? ' (emulated)' : ''}`;
    report(`Starting ${label}, with its data in ${dataDir}`);
    const member = { binary, dataDir, testCommands };
    const { mongod, access } = await startOnFreePort({ ...member, signal });
    const supervisor = supervise(mongod, { report, restart: (signal) => startMember(access, { ...member, signal }) });
    const lost = supervisor.lost.then((error) => explainFailure(error, dataDir));
    return { uri: connectionString(access), label, lost, stop: () => supervisor.stop().then(unlock) };
  } catch (error) {
    await unlock();
    throw tellsOfFullDisk(error) ? fullDataDir(dataDir) : error;
  }
}

/** The connection string of the database that a running server keeps in `dataDir`, or undefined if none does. */
export async function runningDatabaseUri(dataDir: string): Promise<string | undefined> {
  const access = await readAccess(dataDir);
  if (!access) return undefined;
  const unlock = await lockFolder(dataDir);
  await unlock?.();
  return unlock ? undefined : connectionString(access);
}

async function lockDataDir(dataDir: string): Promise<Unlock> {
  await mkdir(mongodbFolder(dataDir), { recursive: true, mode: 0o700 }).catch((error: Error) => {
    if (tellsOfFullDisk(error)) throw fullDataDir(dataDir);
    throw new StartError(`DATA_DIR cannot be used (${error.message}). Set it to a folder that you can write to.`);
  });
  const unlock = await lockFolder(dataDir);
  if (unlock) return unlock;
  throw new StartError(
    `The data folder ${dataDir} is in use by another Tallyroom server. Stop that one, or set DATA_DIR to another ` +
      'folder. To serve the same rooms from several processes, set MONGODB_URI and REDIS_URL.',
  );
}

/** Keeps the last run's port when it can: a new one means changing the replica set's configuration. */
async function startOnFreePort(options: MemberOptions): Promise<{ mongod: Child; access: Access }> {
  const { dataDir, signal } = options;
  const saved = (await readAccess(dataDir)) ?? (await createAccess(dataDir));
  for (let attempt = 1; ; attempt++) {
    await stopAbandonedMember(saved, signal);
    const access = (await isPortFree(saved.port)) ? saved : { ...saved, port: await freePort() };
    await saveAccess(dataDir, access);
    try {
      return { mongod: await startMember(access, options), access };
    } catch (error) {
      // An abandoned mongod can be found only by its port.
      await saveAccess(dataDir, saved);
      if (!(error instanceof MongodBusyError) || attempt === START_ATTEMPTS)
        throw await explainFailure(error as Error, dataDir);
      await sleep(1000, undefined, { signal });
    }
  }
}
