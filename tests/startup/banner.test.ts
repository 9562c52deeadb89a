import { describe, expect, it } from 'vitest';
import { httpUrl, reachableHost } from '../../server/main/cli/addresses.ts';
import { bannerText } from '../../server/main/cli/banner.ts';

const banner = {
  listeningUrl: 'http://[::]:3000',
  publicUrl: 'http://192.168.1.5:3000',
  adminKey: { key: 'the-secret', file: '/data/admin-key' },
  database: 'MongoDB',
  toTerminal: true,
};

describe('the banner', () => {
  it('gives a terminal the link that creates a room', () => {
    expect(bannerText(banner)).toContain('http://192.168.1.5:3000/#the-secret\n');
  });

  it("gives a log the key's file in place of the key", () => {
    const text = bannerText({ ...banner, toTerminal: false });
    expect(text).toContain('/data/admin-key');
    expect(text).not.toContain('the-secret');
  });

  it('never prints a key from ADMIN_KEY', () => {
    expect(bannerText({ ...banner, adminKey: { key: 'the-secret' } })).not.toContain('the-secret');
  });

  it('says when phones cannot reach the address', () => {
    expect(bannerText(banner)).not.toContain('this machine only');
    expect(bannerText({ ...banner, publicUrl: 'http://localhost:3000' })).toContain('this machine only');
  });
});

describe('the address for phones', () => {
  const v4 = (address, internal = false) => [{ address, family: 'IPv4', internal }];
  const lo = v4('127.0.0.1', true);

  it("is the real network's, not a container bridge's or a tunnel's", () => {
    const wlan0 = [{ address: 'fe80::1', family: 'IPv6', internal: false }, ...v4('192.168.1.5')];
    const interfaces = { lo, docker0: v4('172.17.0.1'), utun3: v4('10.8.0.2'), eth0: v4('169.254.3.4'), wlan0 };
    expect(reachableHost('::', interfaces)).toBe('192.168.1.5');
  });

  it('is localhost with no network', () => {
    expect(reachableHost('0.0.0.0', { lo })).toBe('localhost');
  });

  it('is HOST when that names one address', () => {
    expect(httpUrl(reachableHost('::1', { lo, eth0: v4('192.168.1.5') }), 80)).toBe('http://[::1]:80');
  });
});
