import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../support/browser.ts';
import { bundle } from '../bundle.ts';
import { startProxy } from '../proxy.ts';

export function browserStories({ openRoom }) {
  let browser: Browser;
  beforeAll(async () => {
    // Loopback counts as secure, and would have what a LAN address lacks.
    browser = await launchBrowser(['--host-resolver-rules=MAP polls.test 127.0.0.1']);
  });
  afterAll(() => browser.close());

  async function openProfile() {
    const room = await openRoom();
    const proxy = await startProxy(room.port);
    const sdk = await bundle(`import * as sdk from './index.ts'; window.sdk = sdk;`, { format: 'iife' });
    const context = await browser.newContext();
    onTestFinished(() => context.close());
    async function openTab(before = '') {
      const page = await context.newPage();
      await page.goto(`${proxy.url.replace('127.0.0.1', 'polls.test')}/healthz`);
      await page.evaluate(`${before}; ${sdk}; window.room = sdk.createVoterClient('/', '${room.code}'); room.ready`);
      const until = (code) => expect.poll(() => page.evaluate(code));
      const vote = (index) => `room.vote('${room.poll.id}', ['${room.answers[index]}'])`;
      return { page, until, vote };
    }
    return { ...room, proxy, openTab };
  }

  it('two tabs are one voter, and a vote that waited in a closed tab is sent by the next', async () => {
    const { openTab, proxy, counts } = await openProfile();
    const [first, second] = await Promise.all([openTab(), openTab()]);
    expect(await first.page.evaluate('isSecureContext')).toBe(false);
    await first.page.evaluate(first.vote(0));
    await second.page.evaluate(second.vote(1));
    expect(await counts()).toEqual([0, 1, 0]);

    proxy.goOffline();
    await first.page.evaluate(`void ${first.vote(2)}`);
    await first.page.close();
    proxy.goOnline();
    await openTab();
    await expect.poll(counts).toEqual([0, 0, 1]);
  });

  it('a tab takes over the secret of another that wrote its own in the same instant', async () => {
    const { openTab, code, join, poll, answers } = await openProfile();
    const [first, second] = [await openTab(), await openTab()];
    const voter = 'the-secret-that-was-written-last';
    await (await join({ voter })).vote(poll, answers[0]);
    await second.page.evaluate(`localStorage.setItem('tallyroom:${code}:voter', '${voter}')`);
    await first.until(`sdk.ballotOf(room.getState(), '${poll.id}')?.answer`).toEqual(answers[0]);
  });

  it('a tab votes where localStorage throws', async () => {
    const { openTab, counts } = await openProfile();
    const tab = await openTab(
      `Object.defineProperty(window, 'localStorage', { get() { throw new Error('Denied'); } })`,
    );
    await tab.page.evaluate(tab.vote(0));
    expect(await counts()).toEqual([1, 0, 0]);
  });

  it('a tab reconnects at once when it comes online or into view', async () => {
    const { openTab, proxy } = await openProfile();
    // So that no backoff ends within the test.
    const { page, until } = await openTab('Math.random = () => 1000');
    for (const wake of [
      `dispatchEvent(new Event('online'))`,
      `document.dispatchEvent(new Event('visibilitychange'))`,
    ]) {
      proxy.cut();
      await until('room.getState().status').toBe('reconnecting');
      await page.evaluate(wake);
      await until('room.getState().status').toBe('connected');
    }
  });
}
