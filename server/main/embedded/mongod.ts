import { existsSync, renameSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { StartError } from '../../runtime/start-error.ts';
import type { MongodBinary } from './binary/source.ts';
import { type Child, describeExit, type Exit, lacksRuntime, MissingRuntimeError, startChild } from './child.ts';
import { LOOPBACK } from './ports.ts';

export interface MongodOptions {
  binary: MongodBinary;
  /** Gets the data, in `db/`, and the log. */
  folder: string;
  port: number;
  replicaSet: string;
  /** Turns authentication on. */
  keyFile?: string;
  /** Allows fail points. */
  testCommands?: boolean;
  signal?: AbortSignal;
}

/** Another mongod holds the data folder or the port. It may be on its way out, so trying again makes sense. */
export class MongodBusyError extends StartError {}

/** Starts one replica set member on loopback, and resolves once it accepts connections. */
export async function launchMongod(options: MongodOptions): Promise<Child> {
  const { binary, folder, signal } = options;
  await mkdir(join(folder, 'db'), { recursive: true, mode: 0o700 });
  const logFile = join(folder, 'mongod.log');
  if (existsSync(logFile)) renameSync(logFile, join(folder, 'mongod.previous.log'));

  await writeFile(logFile, '', { mode: 0o600 });
  // It opens the log itself: handed an open file, it would share our console on Windows, and so our Ctrl-C.
  const args = [...binary.args, ...mongodArguments(options), '--logpath', logFile, '--logappend'];
  const mongod = await startChild(binary.command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const errors = mongod.process.stderr && text(mongod.process.stderr);

  try {
    // The log, unlike an open port, cannot be another program's.
    while (!(await readFile(logFile, 'utf8')).includes('"Waiting for connections"')) {
      const exit = await Promise.race([mongod.exited, sleep(100, undefined, { signal })]);
      if (exit) throw explainExit(exit, `${await readFile(logFile, 'utf8')}${await errors}`, options, logFile);
    }
    return mongod;
  } catch (error) {
    await mongod.stop();
    throw error;
  }
}

function mongodArguments({ binary, folder, port, replicaSet, keyFile, testCommands }: MongodOptions): string[] {
  const parameters = ['shutdownTimeoutMillisForSignaledShutdown=100'];
  // An audit, an export or a backup reads one snapshot, which by default lasts only five minutes.
  parameters.push('minSnapshotHistoryWindowInSeconds=3600');
  if (keyFile) parameters.push('enableLocalhostAuthBypass=false');
  if (testCommands) parameters.push('enableTestCommands=1');
  if (binary.emulated) parameters.push('diagnosticDataCollectionEnabled=false');
  return [
    ...['--dbpath', join(folder, 'db'), '--bind_ip', LOOPBACK, '--port', String(port), '--replSet', replicaSet],
    // The default oplog takes 5% of the free disk, and the slow-query log would hold people's answers.
    ...['--oplogSize', '990', '--slowms', '600000', '--quiet'],
    ...(process.platform === 'win32' ? [] : ['--nounixsocket']),
    ...(keyFile ? ['--keyFile', keyFile] : []),
    ...parameters.flatMap((parameter) => ['--setParameter', parameter]),
  ];
}

function explainExit(exit: Exit, log: string, { folder, port }: MongodOptions, logFile: string): StartError {
  if (lacksRuntime(exit)) return new MissingRuntimeError();
  if (log.includes('DBPathInUse')) {
    return new MongodBusyError(`Another mongod is using ${folder}. Stop it, or set DATA_DIR to another folder.`);
  }
  if (log.includes('Address already in use')) {
    return new MongodBusyError(`Another program took MongoDB's port, ${port}. Start Tallyroom again.`);
  }
  const lines = log.trim().split('\n');
  const cause = lines.find((line) => /"s":"[EF]"/.test(line)) ?? lines.at(-1);
  return new StartError(
    `MongoDB stopped while starting (${describeExit(exit)}): ${cause}\n` +
      `Its log is ${logFile}. Mend the cause, or set MONGODB_URI to use another MongoDB.`,
  );
}
