import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { findProgram, runProgram } from '../child.ts';
import { type FetchContext, MONGODB_VERSION, type MongodCommand, type Source } from './source.ts';

export const condaForge: Source = {
  name: 'conda-forge',
  async fetch(context: FetchContext): Promise<MongodCommand> {
    return { command: await installFromCondaForge(context), args: [], emulated: false };
  },
};

/** Installs conda-forge's build for `platform` (by default, this machine's) and returns the path of its mongod. */
async function installFromCondaForge(context: FetchContext, platform?: string): Promise<string> {
  const conda = findProgram(['micromamba', 'mamba', 'conda'], context.env);
  const prefix = join(context.folder, 'conda');
  context.report(`Installing MongoDB ${MONGODB_VERSION} from conda-forge${platform ? `, built for ${platform}` : ''}`);
  const options = ['-y', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
  if (platform) options.push('--platform', platform);
  await runProgram(conda, ['create', ...options, `mongodb=${MONGODB_VERSION}`], context);
  return process.platform === 'win32' ? join(prefix, 'Library', 'bin', 'mongod.exe') : join(prefix, 'bin', 'mongod');
}

/** The last resort on Linux Arm: the x86-64 build under QEMU. It needs no root. */
export const emulatedX86: Source = {
  name: 'the x86-64 build, emulated',
  async fetch(context: FetchContext): Promise<MongodCommand> {
    const apt = findProgram(['apt-get'], context.env);
    // Conda cannot see the C library that the emulator will load, so it is told the version.
    const env = { ...context.env, CONDA_OVERRIDE_GLIBC: '2.36' };
    const mongod = await installFromCondaForge({ ...context, env }, 'linux-64');
    const { qemu, libc } = await fetchEmulator(apt, context);
    return { command: qemu, args: ['-L', libc, '-cpu', 'max', mongod], emulated: true };
  },
};

async function fetchEmulator(apt: string, context: FetchContext): Promise<{ qemu: string; libc: string }> {
  context.report('Fetching the QEMU emulator with apt-get');
  const cwd = join(context.folder, 'apt');
  await mkdir(join(cwd, 'lists', 'partial'), { recursive: true });
  await mkdir(join(cwd, 'cache', 'archives', 'partial'), { recursive: true });
  const run = (command: string, args: string[]): Promise<string> => runProgram(command, args, { ...context, cwd });

  const ownState = ['-o', `Dir::State::Lists=${join(cwd, 'lists')}`, '-o', `Dir::Cache=${join(cwd, 'cache')}`];
  await run(apt, [...ownState, 'update']);
  await run(apt, [...ownState, 'download', 'qemu-user-static', 'libc6-amd64-cross']);
  for (const file of await readdir(cwd)) {
    if (file.endsWith('.deb')) await run('dpkg', ['-x', file, 'root']);
  }

  const qemu = join(context.folder, 'qemu-x86_64');
  const libc = join(context.folder, 'x86_64-linux-gnu');
  await rename(join(cwd, 'root/usr/bin/qemu-x86_64-static'), qemu);
  await rename(join(cwd, 'root/usr/x86_64-linux-gnu'), libc);
  await rm(cwd, { recursive: true });
  return { qemu, libc };
}
