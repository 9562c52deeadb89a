import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { ensureBuilt } from '../../scripts/setup/build-state.js';
import { WEB } from '../../scripts/setup/paths.js';
import { createRoom } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { launchBrowser } from '../support/browser.ts';
import { sharedDatabase } from '../support/use-database.ts';

/** Browsers trust 127.0.0.1 as they do HTTPS. Under a name, pages get only what they would at a LAN address. */
const HOSTNAME = 'tallyroom.test';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };

interface PageOptions extends BrowserContextOptions {
  blockStorage?: boolean;
  /** For a page that will get a `route`. Not for all: Playwright then answers CORS preflights in the server's place. */
  intercepted?: boolean;
}

function blockStorage() {
  for (const name of ['localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
  }
}

/** Started by the first file that needs it, and used by all of a worker's. It ends with the worker. */
let sharedBrowser: Promise<Browser> | undefined;

/** One server with the built pages, for a whole test file. */
export function usePages(mongodbUri = sharedDatabase(), options: object = {}) {
  let browser: Browser;
  let running: Awaited<ReturnType<typeof startApp>>;
  const start = (port?: number) =>
    startApp(mongodbUri, { webRoot: WEB, publicUrl: () => site.origin, ...options }, port);

  const site = {
    /** The server as Node reaches it, and as the browser does. Both are set once the tests run. */
    url: '',
    origin: `http://${HOSTNAME}`,
    mongodbUri,
    createRoom: (fields?: object) => createRoom(site.url, fields),

    /** A page in a browser profile of its own. The test fails if it throws or breaks the Content-Security-Policy. */
    async open(path: string, { blockStorage: blocked, intercepted, ...options }: PageOptions = {}): Promise<Page> {
      const context = await browser.newContext({ locale: 'en-US', reducedMotion: 'reduce', ...options });
      const faults: string[] = [];
      context.setDefaultTimeout(30_000);
      context.on('weberror', (error) => faults.push(String(error.error())));
      context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      if (blocked) await context.addInitScript(blockStorage);
      const page = await context.newPage();
      // A page's first route turns interception on. If that happens while it loads, a request can slip past the route.
      if (intercepted) await page.route('**/never-requested', (route) => route.abort());
      await page.goto(new URL(path, site.origin).href);
      return page;
    },
    voter: (room, options?: PageOptions) => site.open(`/r/${room.code}`, { ...PHONE, ...options }),
    display: (room, options?: PageOptions) =>
      site.open(`/r/${room.code}/display#${room.displayKey}`, { ...PROJECTOR, ...options }),

    /** Stops the server, and starts it again on the same port afterwards. */
    async whileDown(meanwhile: () => Promise<unknown>) {
      await running.close();
      try {
        await meanwhile();
      } finally {
        running = await start(running.port);
      }
    },
  };

  beforeAll(async () => {
    await ensureBuilt();
    sharedBrowser ??= launchBrowser([`--host-resolver-rules=MAP ${HOSTNAME} 127.0.0.1`, '--no-proxy-server']);
    [running, browser] = await Promise.all([start(), sharedBrowser]);
    site.url = running.url;
    site.origin = `http://${HOSTNAME}:${running.port}`;
  });
  afterAll(() => running?.close());
  return site;
}

/**
 * Runs in the page. Axe calls a button too small while it is half under a sticky bar, which depends only on how far the
 * page happens to be scrolled. So the bars keep to their places in the flow while it measures.
 */
async function runAxe(): Promise<axe.AxeResults> {
  const bars = [...document.querySelectorAll<HTMLElement>('*')].filter(
    (element) => getComputedStyle(element).position === 'sticky',
  );
  for (const { style } of bars) Object.assign(style, { position: 'relative', inset: 'auto' });
  const results = await window.axe.run({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } });
  for (const { style } of bars) Object.assign(style, { position: '', inset: '' });
  return results;
}

/** What axe-core finds on the page as it stands, in the light and the dark theme. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const faults: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(runAxe);
    for (const { id, nodes } of violations) faults.push(...nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`));
  }
  return faults;
}
