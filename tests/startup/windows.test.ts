import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { findMongod } from '../../server/main/embedded/binary/find.ts';
import { launchMongod } from '../../server/main/embedded/mongod.ts';
import { createTempFolder } from '../support/temp-folder.ts';

// Windows is not at hand. Shell scripts stand in for its programs, and as an exit code here has only 8 bits, 0x35
// stands for its 0xC0000135, "DLL not found".
vi.mock('node:child_process', async (original) => {
  const real = await original<typeof import('node:child_process')>();
  const spawn = vi.fn((...args) => {
    const child = real.spawn(...args);
    const emit = child.emit.bind(child);
    child.emit = (event, code, ...rest) => emit(event, code === 0x35 ? 0xc0000135 : code, ...rest);
    return child;
  });
  return { ...real, spawn };
});

const ADVICE = /^MongoDB needs Microsoft's Visual C\+\+ runtime. Install it from https:/;
let folder: ReturnType<typeof createTempFolder>;
const path = (...parts) => join(folder.path, ...parts);
const writeProgram = (name, body) => writeFileSync(path(name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
const launch = (command) =>
  launchMongod({ binary: { command, args: [] }, folder: path('data'), port: 1, replicaSet: 'rs0' });

beforeEach(() => {
  folder = createTempFolder();
});
afterEach(() => folder.remove());

it('says to install the Visual C++ runtime, at the first start and the next, and fetches MongoDB only once', async () => {
  mkdirSync(path('bin'));
  writeProgram('mongod', 'exit 53');
  writeProgram(
    'bin/mamba',
    `echo >> '${path('fetches')}'; /bin/mkdir -p "$4/bin"; /bin/cp '${path('mongod')}' "$4/bin"`,
  );
  const find = () =>
    findMongod({ cacheDir: path('cache'), downloadUrl: 'http://127.0.0.1:1', env: { PATH: path('bin') }, report() {} });

  await expect(find()).rejects.toThrow(ADVICE);
  await expect(launch((await find()).command)).rejects.toThrow(ADVICE);
  expect(readFileSync(path('fetches'), 'utf8')).toBe('\n');
});

it('starts mongod in the way that keeps it off our console, and so from Ctrl-C, and still hears why it failed', async () => {
  writeProgram('mongod', 'echo unrecognised option >&2; exit 2');
  await expect(launch(path('mongod'))).rejects.toThrow('(exit code 2): unrecognised option');
  const [, , options] = vi.mocked(spawn).mock.calls.find(([command]) => command === path('mongod'));
  expect(options).toMatchObject({ windowsHide: true, stdio: ['ignore', 'ignore', 'pipe'] });
});

it('has no command in the README that needs the `--` which PowerShell drops', () => {
  expect(readFileSync(join(ROOT, 'README.md'), 'utf8')).not.toMatch(/npm .* -- /);
  const { stderr } = spawnSync('npm', ['start', 'demo', 'now'], { cwd: ROOT, encoding: 'utf8' });
  expect(stderr).toContain('Usage: tallyroom demo');
});
