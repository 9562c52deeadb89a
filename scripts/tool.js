// Sets up, then runs a TypeScript tool, such as the benchmark: node scripts/tool.js FILE [ARGUMENT...]
import { join } from 'node:path';
import { ROOT } from './setup/paths.js';
import { prepare } from './setup/prepare.js';
import { run, script } from './setup/run.js';

const [file = '', ...args] = process.argv.slice(2);

await script(async () => {
  await prepare();
  const { ensurePrograms, REDIS } = await import('./setup/programs.js');
  // A tool that runs one process needs no Redis, so its absence is told but does not stop the tool.
  await ensurePrograms([REDIS]).catch((error) => console.error(error.message));
  process.exitCode = await run(process.execPath, ['--import', import.meta.resolve('tsx'), join(ROOT, file), ...args], {
    // Paths among the arguments are relative to where npm was called.
    cwd: process.env.INIT_CWD ?? process.cwd(),
    env: { ...process.env, TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.json') },
  });
});
