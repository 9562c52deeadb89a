import type { Page } from 'playwright-core';
import { joinRoom } from 'tallyroom-client';
import { onTestFinished } from 'vitest';
import { PROJECTOR, type usePages } from './support.ts';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const textRow = (page, text) => page.locator('.text-row', { hasText: text });
export const pollsOf = async (room) => (await room.send('GET', '/polls')).polls;

export function hostPages(site: ReturnType<typeof usePages>) {
  return {
    async openHost(room, options: object = PROJECTOR): Promise<Page> {
      const page = await site.open(`/r/${room.code}/host#${room.hostKey}`, { intercepted: true, ...options });
      await page.getByRole('navigation').waitFor();
      return page;
    },
    /** The page's next request to an address has its effect, and the page never hears of it. */
    loseNextReply: (page: Page, address: string) =>
      page.route(
        address,
        async (route) => {
          await route.fetch({ url: route.request().url().replace(site.origin, site.url) });
          await route.abort();
        },
        { times: 1 },
      ),
    async voterIn(room) {
      const voter = await joinRoom(site.url, room.code);
      onTestFinished(voter.close);
      return voter;
    },
  };
}

/** Holds up the page's next request to an address, until `release` is called. */
export async function holdRequest(page: Page, address: string) {
  let release = () => {};
  let reached = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const sent = new Promise<void>((resolve) => {
    reached = resolve;
  });
  let held = false;
  await page.route(address, async (route) => {
    if (!held && route.request().method() !== 'GET') {
      held = true;
      reached();
      await released;
    }
    await route.continue();
  });
  return { sent, release };
}
