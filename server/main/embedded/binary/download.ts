import { createHash } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Response } from 'undici';
import { runProgram } from '../child.ts';
import { readIfPresent } from '../private-file.ts';
import type { FetchContext, MongodCommand, Source } from './source.ts';
import { MONGODB_VERSION } from './source.ts';

/** MongoDB's own build, from its download site or a mirror of it, checked against the published SHA-256. */
export function officialDownload(site = 'https://fastdl.mongodb.org'): Source {
  return {
    name: `the download from ${new URL(site).host}`,
    async fetch(context: FetchContext): Promise<MongodCommand> {
      const url = `${site.replace(/\/$/, '')}/${archivePath(await thisMachine())}`;
      const published = await (await get(`${url}.sha256`, context.signal)).text();
      const archive = join(context.folder, basename(url));
      const checksum = await save(await get(url, context.signal), archive, context);
      if (checksum !== published.trim().split(/\s/)[0]?.toLowerCase()) {
        throw new Error(`${basename(url)} does not match its published checksum`);
      }
      return { command: await unpack(archive, context), args: [], emulated: false };
    },
  };
}

/** Node's own `fetch` ignores HTTPS_PROXY and NO_PROXY. */
async function get(url: string, signal?: AbortSignal): Promise<Response> {
  // Loaded here, because most starts download nothing.
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const response = await fetch(url, { signal, dispatcher: new EnvHttpProxyAgent() }).catch((error: Error) => {
    throw new Error(`it cannot be reached (${rootCause(error)})`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** "fetch failed" wraps the reason, such as a proxy's refusal. */
function rootCause(error: NodeJS.ErrnoException): string | undefined {
  return error.cause instanceof Error ? rootCause(error.cause) : error.message || error.code;
}

/** Writes the body to a file, reporting each tenth, and returns its SHA-256. */
async function save(response: Response, file: string, { report }: FetchContext): Promise<string> {
  const size = Number(response.headers.get('content-length'));
  const hash = createHash('sha256');
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let received = 0;
    let reported = 0;
    for await (const chunk of response.body ?? []) {
      hash.update(chunk);
      received += chunk.length;
      const percent = size > 0 ? Math.floor((received / size) * 10) * 10 : 0;
      if (percent > reported) report(`  ${percent}% of ${Math.ceil(size / 1e6)} MB`);
      reported = percent;
      yield chunk;
    }
  }
  report(`Downloading ${basename(file)}`);
  await writeFile(file, chunks());
  return hash.digest('hex');
}

async function unpack(archive: string, context: FetchContext): Promise<string> {
  const windows = process.platform === 'win32';
  // Windows' own tar reads zip files. The one that Git puts on PATH does not.
  const tar = windows ? join(context.env.SystemRoot ?? 'C:\\Windows', 'System32', 'tar.exe') : 'tar';
  await runProgram(tar, ['-xf', archive, '-C', context.folder, '--strip-components=1', '--exclude=*.pdb'], context);
  await rm(archive);
  return join(context.folder, 'bin', windows ? 'mongod.exe' : 'mongod');
}

export interface Machine {
  platform: NodeJS.Platform;
  arch: string;
  /** The text of /etc/os-release, on Linux. */
  osRelease?: string;
}

export async function thisMachine(): Promise<Machine> {
  return { platform: process.platform, arch: process.arch, osRelease: await readIfPresent('/etc/os-release') };
}

/** Where MongoDB's download site keeps the build for a machine. */
export function archivePath({ platform, arch, osRelease = '' }: Machine): string {
  if (arch === 'x64' || arch === 'arm64') {
    const arm = arch === 'arm64';
    // Windows on Arm runs x86-64 programs.
    if (platform === 'win32') return `windows/mongodb-windows-x86_64-${MONGODB_VERSION}.zip`;
    if (platform === 'darwin') return `osx/mongodb-macos-${arm ? 'arm64' : 'x86_64'}-${MONGODB_VERSION}.tgz`;
    if (platform === 'linux') {
      return `linux/mongodb-linux-${arm ? 'aarch64' : 'x86_64'}-${linuxBuild(osRelease)}-${MONGODB_VERSION}.tgz`;
    }
  }
  throw new Error(`there is no build for ${platform} on ${arch}`);
}

/** Builds differ in the OpenSSL that they link to. Ubuntu 22.04's, with OpenSSL 3, suits most current systems. */
function linuxBuild(osRelease: string): string {
  const field = (name: string): string => osRelease.match(new RegExp(`^${name}="?([^"\n]*)`, 'm'))?.[1] ?? '';
  const id = field('ID');
  const major = Number.parseInt(field('VERSION_ID'), 10);
  if (id === 'alpine') throw new Error('there is no build for Alpine Linux');
  if (id === 'amzn') return 'amazon2023';
  if (/rhel|fedora/.test(`${id} ${field('ID_LIKE')}`)) return major === 8 ? 'rhel8' : 'rhel93';
  if ((id === 'ubuntu' && major < 22) || (id === 'debian' && major < 12)) return 'ubuntu2004';
  return 'ubuntu2204';
}
