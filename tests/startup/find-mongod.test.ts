import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import which from 'which';
import { archivePath, thisMachine } from '../../server/main/embedded/binary/download.ts';
import { findMongod } from '../../server/main/embedded/binary/find.ts';
import { StartError } from '../../server/runtime/start-error.ts';
import { createTempFolder } from '../support/temp-folder.ts';
import { descendantsOf, stillAlive } from './processes.ts';

// Each test has its own PATH, cache and download site on loopback. Shell scripts stand in for mongod and conda.
let folder: ReturnType<typeof createTempFolder>;
let site: ReturnType<typeof createServer>;
let published: Map<string, Buffer | string>;
let reports: string[];

const path = (...parts) => join(folder.path, ...parts);

function writeProgram(file, body) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

async function publish(mongod = 'echo db version v8.0.23') {
  writeProgram(path('mongodb-any-name', 'bin', 'mongod'), mongod);
  execFileSync('tar', ['-czf', 'mongodb.tgz', 'mongodb-any-name'], { cwd: folder.path });
  const archive = readFileSync(path('mongodb.tgz'));
  const url = `/${archivePath(await thisMachine())}`;
  published.set(url, archive);
  published.set(`${url}.sha256`, `${createHash('sha256').update(archive).digest('hex')}  mongodb.tgz\n`);
  return url;
}

function find(signal?, scheme = 'http') {
  return findMongod({
    cacheDir: path('cache'),
    downloadUrl: `${scheme}://127.0.0.1:${site.address().port}`,
    env: { PATH: path('bin') },
    report: (message) => reports.push(message),
    signal,
  });
}

beforeEach(async () => {
  folder = createTempFolder();
  mkdirSync(path('bin'));
  for (const tool of ['tar', 'gzip', 'mkdir', 'cp', 'sleep']) symlinkSync(which.sync(tool), path('bin', tool));
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()])) {
    vi.stubEnv(name, undefined);
  }
  published = new Map();
  reports = [];
  site = createServer((request, response) => {
    response.statusCode = published.has(request.url) ? 200 : 404;
    response.end(published.get(request.url));
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
});

afterEach(() => {
  vi.unstubAllEnvs();
  site.close();
  return folder.remove();
});

describe('finding mongod', () => {
  it('downloads it with progress, and from then on prefers that one', async () => {
    await publish();
    const binary = await find();
    expect(binary).toMatchObject({ version: '8.0.23', emulated: false });
    expect(reports.join('\n')).toMatch(/Downloading mongodb-.*\n {2}100% of/);

    published.clear();
    writeProgram(path('bin', 'mongod'), 'echo db version v7.0.1');
    expect(await find()).toEqual(binary);
  });

  it('fetches it again when the cached files are gone', async () => {
    await publish();
    const first = await find();
    rmSync(first.command);
    expect((await find()).command).not.toBe(first.command);
  });

  it('takes one on PATH before fetching, unless it is too old', async () => {
    await publish();
    writeProgram(path('bin', 'mongod'), 'echo db version v7.0.1');
    expect(await find()).toMatchObject({ command: path('bin', 'mongod'), version: '7.0.1' });
    writeProgram(path('bin', 'mongod'), 'echo db version v4.4.29');
    expect(await find()).toMatchObject({ version: '8.0.23' });
  });

  it('asks conda-forge before the download site', async () => {
    await publish();
    writeProgram(path('conda-mongod'), 'echo db version v8.0.23');
    writeProgram(path('bin', 'mamba'), `mkdir -p "$4/bin" && cp '${path('conda-mongod')}' "$4/bin/mongod"`);
    expect((await find()).command).toMatch(/conda\/bin\/mongod$/);
  });

  it('refuses a download that does not match its checksum, and keeps none of it', async () => {
    published.set(await publish(), 'something else');
    await expect(find()).rejects.toThrow(/does not match its published checksum/);
    expect(readdirSync(path('cache'))).toEqual([]);
  });

  it('says what it tried and what to do', async () => {
    await publish('echo libssl.so.3 is missing >&2; exit 127');
    const error = await find().catch((error) => error);
    expect(error).toBeInstanceOf(StartError);
    expect(error.message).toMatch(/no mongod on PATH\n.*no micromamba .*\n.*libssl.so.3 is missing.*set MONGODB_URI/s);
  });

  it('stops a fetch when interrupted, and leaves nothing behind', async () => {
    writeProgram(path('bin', 'micromamba'), 'sleep 600; exit 1');
    const sleepers = () => descendantsOf(process.pid).filter(({ args }) => args === 'sleep 600');
    const interrupt = new AbortController();
    const finding = find(interrupt.signal);
    await expect.poll(sleepers).toHaveLength(1);
    const started = sleepers();
    interrupt.abort();
    await expect(finding).rejects.toThrow(/aborted/);
    expect(stillAlive(started)).toEqual([]);
    expect(readdirSync(path('cache'))).toEqual([]);
  });
});

describe('a cached mongod of another release', () => {
  async function cache(version: string) {
    await publish(`echo db version v${version}`);
    return find();
  }

  it('is replaced by the pinned one if it is older, and not by the one on PATH', async () => {
    await cache('8.0.4');
    await publish();
    writeProgram(path('bin', 'mongod'), 'echo db version v7.0.1');
    expect(await find()).toMatchObject({ version: '8.0.23' });
  });

  it('still serves while the pinned one cannot be fetched', async () => {
    const old = await cache('8.0.4');
    published.clear();
    expect(await find()).toEqual(old);
    expect(reports.at(-1)).toMatch(/8.0.23 could not be fetched, so 8.0.4 is used.*answered 404/s);
  });

  it('stays if it is newer', async () => {
    const newer = await cache('8.0.100');
    await publish();
    expect(await find()).toEqual(newer);
  });
});

describe('behind a proxy', () => {
  /** It tunnels to the test's own download site, or refuses. */
  async function startProxy(variable: string, { refuses = false } = {}) {
    const asked: string[] = [];
    const proxy = createServer().on('connect', ({ url }, client) => {
      asked.push(url);
      if (refuses) return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(site.address().port, '127.0.0.1')).pipe(client);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    vi.stubEnv(variable, `http://127.0.0.1:${proxy.address().port}`);
    return asked;
  }

  it('asks HTTPS_PROXY for an https site, and tells of its refusal', async () => {
    const asked = await startProxy('HTTPS_PROXY', { refuses: true });
    await expect(find(undefined, 'https')).rejects.toThrow(/cannot be reached \(Proxy response \(407\)/);
    expect(asked).toEqual([`127.0.0.1:${site.address().port}`]);
  });

  it('downloads through it, unless NO_PROXY names the site', async () => {
    await publish();
    const asked = await startProxy('HTTP_PROXY');
    rmSync((await find()).command);
    expect(asked.splice(0)).toHaveLength(2);
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    await find();
    expect(asked).toEqual([]);
  });
});

describe("the name of MongoDB's download", () => {
  it.each([
    ['darwin', 'arm64', '', 'osx/mongodb-macos-arm64-8.0.23.tgz'],
    ['darwin', 'x64', '', 'osx/mongodb-macos-x86_64-8.0.23.tgz'],
    ['win32', 'x64', '', 'windows/mongodb-windows-x86_64-8.0.23.zip'],
    ['linux', 'x64', 'VERSION_ID="24.04"\nID=ubuntu', 'linux/mongodb-linux-x86_64-ubuntu2204-8.0.23.tgz'],
    ['linux', 'arm64', 'VERSION_ID="11"\nID=debian', 'linux/mongodb-linux-aarch64-ubuntu2004-8.0.23.tgz'],
    ['linux', 'x64', 'ID="rocky"\nID_LIKE="rhel"\nVERSION_ID="9.4"', 'linux/mongodb-linux-x86_64-rhel93-8.0.23.tgz'],
  ])('on %s %s %j', (platform, arch, osRelease, expected) => {
    expect(archivePath({ platform, arch, osRelease })).toBe(expected);
  });

  it('does not exist for some machines', () => {
    expect(() => archivePath({ platform: 'linux', arch: 'arm' })).toThrow('no build for linux on arm');
    expect(() => archivePath({ platform: 'linux', arch: 'x64', osRelease: 'ID=alpine' })).toThrow('Alpine');
  });
});
