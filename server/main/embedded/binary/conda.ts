import { join } from 'node:path';
import { findProgram, runProgram } from './programs.ts';
import { type FetchContext, MONGODB_VERSION, type MongodCommand, type Source } from './source.ts';

export const condaForge: Source = {
  name: 'conda-forge',
  async fetch(context: FetchContext): Promise<MongodCommand> {
    return { command: await installFromCondaForge(context), args: [], emulated: false };
  },
};

/** Installs conda-forge's build for `platform` (by default, this machine's) and returns the path of its mongod. */
export async function installFromCondaForge(context: FetchContext, platform?: string): Promise<string> {
  const conda = findProgram(['micromamba', 'mamba', 'conda'], context.env);
  const prefix = join(context.folder, 'conda');
  context.report(`Installing MongoDB ${MONGODB_VERSION} from conda-forge${platform ? `, built for ${platform}` : ''}`);
  const options = ['-y', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
  if (platform) options.push('--platform', platform);
  await runProgram(conda, ['create', ...options, `mongodb=${MONGODB_VERSION}`], context);
  return process.platform === 'win32' ? join(prefix, 'Library', 'bin', 'mongod.exe') : join(prefix, 'bin', 'mongod');
}
