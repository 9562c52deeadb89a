import { describe, expect, it } from 'vitest';
import { parseAddress } from '../../client-sdk/src/address.ts';
import { backoff } from '../../client-sdk/src/connection/backoff.ts';
import { memoryStorage } from '../../client-sdk/src/index.ts';
import { createOutbox } from '../../client-sdk/src/voter/outbox.ts';
import { nextSeq } from '../../client-sdk/src/voter/seq.ts';

describe('seq', () => {
  it.each([
    ['is the clock when nothing was seen', 1000, [undefined], 1000],
    ['is the clock when that is higher', 1000, [10, 999], 1000],
    ['rises within one millisecond', 1000, [1000], 1001],
    ['passes the highest seen when the clock is behind', 1000, [5000, undefined, 7000], 7001],
    ['is positive when the clock is before 1970', -5, [], 1],
    ['ignores nonsense from storage', 1000, [Number.NaN, '9999', 1e300], 1000],
    ['stays a safe integer', 1000, [Number.MAX_SAFE_INTEGER], Number.MAX_SAFE_INTEGER],
  ])('%s', (_, clock, seen, expected) => expect(nextSeq(clock, seen)).toBe(expected));
});

describe('backoff', () => {
  it('doubles from half a second up to two', () => {
    expect([0, 1, 2, 3, 4, 5, 5000].map((failures) => backoff(failures, 1))).toEqual([
      500, 1000, 2000, 2000, 2000, 2000, 2000,
    ]);
  });

  it('spreads clients over three quarters of that, and never retries at once', () => {
    expect([0, 0.5, 1].map((random) => backoff(1, random))).toEqual([250, 625, 1000]);
  });
});

describe("a server's address", () => {
  it.each([
    ['http://192.168.1.5:3000', 'http://192.168.1.5:3000', ''],
    ['https://example.test/polls/', 'https://example.test', '/polls'],
    ['https://example.test/a/b?x=1#y', 'https://example.test', '/a/b'],
  ])('reads %s', (url, origin, path) => expect(parseAddress(url)).toEqual({ origin, path }));

  it.each(['localhost:3000', 'example.test', ''])('refuses "%s", and says what is wanted', (url) => {
    expect(() => parseAddress(url)).toThrow(/http:\/\/ or https:\/\//);
  });
});

describe('the outbox', () => {
  it.each(['{', 'null', '7', '{"poll":"p"}', '[null,3,{}]'])('takes %s in storage as empty', (damaged) => {
    const storage = memoryStorage();
    storage.setItem('key', damaged);
    expect(createOutbox(storage, 'key').read()).toEqual([]);
  });
});
