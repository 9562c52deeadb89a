import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { fingerprint } from '../../scripts/setup/build-state.js';
import { isInstalled } from '../../scripts/setup/dependencies.js';
import { ensurePrograms, locate, REDIS } from '../../scripts/setup/programs.js';
import { summaryLine } from '../../scripts/setup/test-summary.js';
import { createTempFolder } from '../support/temp-folder.ts';

let folder: ReturnType<typeof createTempFolder>;

function write(file, content) {
  const path = join(folder.path, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o755 });
}

beforeEach(() => {
  folder = createTempFolder();
});

afterEach(() => {
  vi.unstubAllEnvs();
  return folder.remove();
});

describe('set-up', () => {
  it('installs when a locked package is missing or has another version', () => {
    const lock = (version) => ({
      packages: { '': {}, 'node_modules/a': { version }, 'node_modules/other-os': { version, optional: true } },
    });
    write('package-lock.json', lock('1.0.0'));
    expect(isInstalled(folder.path)).toBe(false);
    write('node_modules/.package-lock.json', { packages: { 'node_modules/a': { version: '1.0.0' } } });
    expect(isInstalled(folder.path)).toBe(false);
    write('node_modules/a/package.json', {});
    expect(isInstalled(folder.path)).toBe(true);
    write('package-lock.json', lock('1.0.1'));
    expect(isInstalled(folder.path)).toBe(false);
  });

  it("builds when a source's content changes, not its time or the docs", () => {
    const sources = ['model/polls.ts', 'server/main.ts', 'web/page.tsx', 'client-sdk/src/index.ts', 'scripts/build.js'];
    for (const file of sources) write(file, 'a');
    const built = fingerprint(folder.path);
    utimesSync(join(folder.path, 'web/page.tsx'), 1, 1);
    write('docs/running.md', 'b');
    expect(fingerprint(folder.path)).toBe(built);
    write('web/page.tsx', 'b');
    const edited = fingerprint(folder.path);
    rmSync(join(folder.path, 'client-sdk/src/index.ts'));
    expect(new Set([built, edited, fingerprint(folder.path)]).size).toBe(3);
  });

  it('gets a missing program from the package manager', async () => {
    write('brew', `#!/bin/sh\n[ "$*" = "install redis" ] && /bin/cp "$0" '${folder.path}/redis-server'`);
    vi.stubEnv('PATH', folder.path);
    await ensurePrograms([REDIS]);
    expect(locate(REDIS)).toBe(join(folder.path, 'redis-server'));
  });

  it('says in one line what to install when there is no package manager', async () => {
    vi.stubEnv('PATH', folder.path);
    await expect(ensurePrograms([REDIS])).rejects.toThrow(/^Redis is missing: install .*$/);
  });
});

describe("npm test's last line", () => {
  const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });

  it('counts tests, and not those that were skipped', () => {
    expect(summaryLine([file('passed', 'passed', 'skipped', 'passed')], 0)).toBe('2 passed, 0 failed');
    expect(summaryLine([file('failed', 'failed', 'passed', 'failed')], 1)).toBe('1 passed, 2 failed');
  });

  it('never shows 0 failed for a run that failed', () => {
    expect(summaryLine([file('failed'), file('failed', 'skipped')], 1)).toBe('0 passed, 2 failed');
    expect(summaryLine([file('passed', 'passed')], 1)).toBe('1 passed, 1 failed');
  });
});
