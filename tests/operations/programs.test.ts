import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ensurePrograms, NGINX } from '../../scripts/setup/programs.js';
import { createTempFolder } from '../support/temp-folder.ts';

it("stops and disables the daemon of Debian's nginx package, but only if it installed the package", async () => {
  const folder = createTempFolder();
  onTestFinished(() => folder.remove().finally(vi.unstubAllEnvs));
  const log = join(folder.path, 'log');
  const standIn = (name, script) => writeFileSync(join(folder.path, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  standIn('sudo', '[ "$1" = -n ] && shift; exec "$@"');
  standIn('apt-get', `[ "$1" = update ] || /bin/cp "$0" '${folder.path}/nginx'`);
  for (const name of ['service', 'update-rc.d']) standIn(name, `echo ${name} "$@" >> '${log}'`);
  vi.stubEnv('PATH', folder.path);

  const onlyOnPath = { ...NGINX, commands: ['nginx'] };
  await ensurePrograms([onlyOnPath]);
  await ensurePrograms([onlyOnPath]);
  expect(readFileSync(log, 'utf8')).toBe('service nginx stop\nupdate-rc.d nginx disable\n');
});
