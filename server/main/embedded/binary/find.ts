import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { tellsOfFullDisk } from '../../../../model/full-disk.ts';
import { FullDiskError, StartError } from '../../../runtime/start-error.ts';
import { findProgram, MissingRuntimeError, runProgram } from '../child.ts';
import { hasNoSpace } from '../full-disk.ts';
import { writePrivateFile } from '../private-file.ts';
import { condaForge, emulatedX86 } from './conda.ts';
import { officialDownload } from './download.ts';
import { type FetchContext, MONGODB_VERSION, type MongodBinary, type MongodCommand, type Source } from './source.ts';

const OLDEST_MAJOR_VERSION = 7;
const STILL_WORKING_MS = 20_000;
const RECORD = 'mongod.json';
const recordSchema = z.object({
  command: z.string(),
  args: z.array(z.string()),
  emulated: z.boolean(),
  version: z.string(),
});

export interface FindOptions {
  /** Where fetched binaries are kept. By default the user's cache folder, which every checkout shares. */
  cacheDir?: string;
  /** A mirror of MongoDB's download site. */
  downloadUrl?: string;
  env?: NodeJS.ProcessEnv;
  report(message: string): void;
  signal?: AbortSignal;
}

type Context = Omit<FetchContext, 'folder'>;

/** Finds a mongod that runs on this machine, fetching one if need be. */
export async function findMongod(options: FindOptions): Promise<MongodBinary> {
  const { cacheDir = envPaths('tallyroom', { suffix: '' }).cache, env = process.env, report, signal } = options;
  const cached = await lastFetched(cacheDir);
  // A checkout that shares the cache may have fetched a later one.
  if (cached && cached.version.localeCompare(MONGODB_VERSION, 'en', { numeric: true }) >= 0) return cached;

  const context = { env, report, signal };
  const sources = [condaForge, officialDownload(options.downloadUrl)];
  if (process.platform === 'linux' && process.arch === 'arm64') sources.push(emulatedX86);
  const ways = sources.map((source) => ({ name: source.name, attempt: () => fetchInto(cacheDir, source, context) }));
  // The one on PATH is no update: it may be of a series that cannot open the data.
  if (!cached) ways.unshift({ name: 'an installed mongod', attempt: () => installed(context) });

  const tried: string[] = [];
  for (const { name, attempt } of ways) {
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof MissingRuntimeError) throw error;
      if (!cached && (error instanceof FullDiskError || tellsOfFullDisk(error))) throw fullCache(cacheDir);
      tried.push(`  - ${name}: ${(error as Error).message}`);
    }
  }
  if (cached) {
    report(
      `MongoDB ${MONGODB_VERSION} could not be fetched, so ${cached.version} is used. Tried:\n${tried.join('\n')}`,
    );
    return cached;
  }
  throw new StartError(
    `MongoDB could not be found or fetched. Tried:\n${tried.join('\n')}\n` +
      `Put mongod (${OLDEST_MAJOR_VERSION}.0 or later) or micromamba on PATH, or set MONGODB_URI to a replica set.`,
  );
}

function fullCache(cacheDir: string): FullDiskError {
  const advice = 'Free 2 GB there for MongoDB itself, or set MONGODB_CACHE_DIR to a folder on another disk.';
  return new FullDiskError(cacheDir, advice);
}

async function installed(context: Context): Promise<MongodBinary> {
  return checked({ command: findProgram(['mongod'], context.env), args: [], emulated: false }, context);
}

/** Each fetch has its own folder and is recorded last, so two at once, or one cut short, cannot spoil the cache. */
async function fetchInto(cacheDir: string, source: Source, context: Context): Promise<MongodBinary> {
  await mkdir(cacheDir, { recursive: true });
  const folder = await mkdtemp(join(cacheDir, 'mongodb-'));
  const progress = setInterval(() => context.report('  still working; this is needed only once'), STILL_WORKING_MS);
  let fetched: MongodCommand | undefined;
  try {
    fetched = await source.fetch({ ...context, folder });
    const binary = await checked(fetched, context);
    await rememberFetched(cacheDir, binary);
    return binary;
  } catch (error) {
    // Asked before the folder goes, and frees what it took.
    const cause = (await hasNoSpace(folder)) ? fullCache(cacheDir) : error;
    if (fetched && error instanceof MissingRuntimeError) {
      // Nothing is wrong with it: it will run once the runtime is installed.
      await rememberFetched(cacheDir, { ...fetched, version: MONGODB_VERSION });
    } else {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
    throw cause;
  } finally {
    clearInterval(progress);
  }
}

/** Running it shows a missing library or an unsupported processor now, while another source can still be tried. */
async function checked(mongod: MongodCommand, context: Context): Promise<MongodBinary> {
  const output = await runProgram(mongod.command, [...mongod.args, '--version'], context);
  const version = output.match(/db version v(\S+)/)?.[1];
  if (!version) throw new Error(`${mongod.command} does not tell its version`);
  if (Number.parseInt(version, 10) < OLDEST_MAJOR_VERSION) throw new Error(`version ${version} is too old`);
  return { ...mongod, version };
}

/** The binary that was fetched last, unless its record is damaged or its files are gone. */
async function lastFetched(cacheDir: string): Promise<MongodBinary | undefined> {
  try {
    const binary = recordSchema.parse(JSON.parse(await readFile(join(cacheDir, RECORD), 'utf8')));
    return [binary.command, ...binary.args].filter(isAbsolute).every(existsSync) ? binary : undefined;
  } catch {
    return undefined;
  }
}

function rememberFetched(cacheDir: string, binary: MongodBinary): Promise<void> {
  return writePrivateFile(join(cacheDir, RECORD), JSON.stringify(binary));
}
