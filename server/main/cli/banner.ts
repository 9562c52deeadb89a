import type { AdminKey } from './storage.ts';

export interface Banner {
  listeningUrl: string;
  publicUrl: string;
  adminKey: AdminKey;
  database: string;
  /** Anything but a terminal may be a log that others read. */
  toTerminal: boolean;
}

export function bannerText({ listeningUrl, publicUrl, adminKey, database, toTerminal }: Banner): string {
  const onlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicUrl).hostname);
  const rows = [
    ['Create a room', `${publicUrl}/#${keyInLink(adminKey, toTerminal)}`],
    ['Phones join at', `${publicUrl}${onlyHere ? '  (this machine only: see HOST and PUBLIC_URL)' : ''}`],
    ['Database', database],
    ['Listening on', listeningUrl],
  ];
  return ['', 'Tallyroom is ready.', '', ...rows.map(([name = '', value]) => `  ${name.padEnd(16)}${value}`), ''].join(
    '\n',
  );
}

function keyInLink({ key, file }: AdminKey, toTerminal: boolean): string {
  if (!file) return 'KEY  (KEY is your ADMIN_KEY)';
  return toTerminal ? encodeURIComponent(key) : `KEY  (KEY is in ${file})`;
}
