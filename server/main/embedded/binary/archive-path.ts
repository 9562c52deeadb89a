import { readIfPresent } from '../private-file.ts';
import { MONGODB_VERSION } from './source.ts';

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
