import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readSettings, SETTING_NAMES } from '../../server/main/cli/settings.ts';

describe('settings', () => {
  it('has defaults for variables that are unset or empty', () => {
    const defaults = { PORT: 3000, DATA_DIR: resolve('.tallyroom'), TRUST_PROXY: false, LOG_LEVEL: 'warn' };
    expect(readSettings({})).toEqual(defaults);
    expect(readSettings(Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])))).toEqual(defaults);
  });

  it.each([
    ['PORT', '0', 0],
    ['PORT', '8080\r', 8080],
    ['HOST', '::1', '::1'],
    ['HOST', 'localhost', 'localhost'],
    ['PUBLIC_URL', 'https://Example.org/polls/', 'https://example.org/polls'],
    ['PUBLIC_URL', 'http://192.168.1.5:3000', 'http://192.168.1.5:3000'],
    ['MONGODB_URI', 'mongodb://a:1,b:2/votes?replicaSet=rs0', 'mongodb://a:1,b:2/votes?replicaSet=rs0'],
    ['REDIS_URL', 'rediss://:secret@redis:6380/2', 'rediss://:secret@redis:6380/2'],
    ['TRUST_PROXY', 'true', true],
    ['TRUST_PROXY', 'off', false],
    ['TRUST_PROXY', 'loopback, 10.0.0.0/8,::1', ['loopback', '10.0.0.0/8', '::1']],
  ])('reads %s=%j', (name, text, value) => {
    expect(readSettings({ [name]: text })[name]).toEqual(value);
  });

  it.each([
    ['PORT', 'abc'],
    ['PORT', '65536'],
    ['PORT', '-1'],
    ['PORT', '1e3'],
    ['HOST', 'localhost:3000'],
    ['PUBLIC_URL', 'polls.example'],
    ['PUBLIC_URL', 'javascript:alert(1)'],
    ['PUBLIC_URL', 'https://example.org/?a=1'],
    ['PUBLIC_URL', 'https://me:secret@example.org'],
    ['MONGODB_URI', 'postgres://me:secret@localhost'],
    ['REDIS_URL', 'localhost:6379'],
    ['ADMIN_KEY', 'a secret'],
    ['TRUST_PROXY', 'nginx'],
    ['TRUST_PROXY', '10.0.0.0/99'],
    ['LOG_LEVEL', 'loud'],
  ])('refuses %s=%j, naming the variable and not its value', (name, text) => {
    expect(() => readSettings({ [name]: text })).toThrow(new RegExp(`^${name} must be (?!.*secret).+\\.$`));
  });

  it('names every bad variable at once', () => {
    expect(() => readSettings({ PORT: 'x', REDIS_URL: 'y' })).toThrow(/^PORT .*\nREDIS_URL /);
  });
});
