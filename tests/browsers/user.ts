import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import type { BrowserWindow } from './drivers.ts';

/** Runs in the page: the visible matches of a selector, also in shadow roots, with their names and centres. */
const FIND = `(selector, scrollTo) => {
  const within = (root) => [...root.querySelectorAll('*')].flatMap((e) => e.shadowRoot ? [e, ...within(e.shadowRoot)] : [e]);
  return within(document).filter((e) => e.matches(selector) && e.getClientRects().length > 0).map((e, index) => {
    if (index === scrollTo) e.scrollIntoView({ block: 'center', behavior: 'instant' });
    const { x, y, width, height } = e.getBoundingClientRect();
    const [atX, atY] = [Math.round(x + width / 2), Math.round(y + height / 2)];
    const name = e.getAttribute('aria-label') ?? e.labels?.[0]?.innerText ?? e.innerText ?? '';
    const ready = !e.matches(':disabled, [aria-disabled=true]') && e.contains(e.getRootNode().elementFromPoint(atX, atY));
    return { name: name.replace(/[\\u2068\\u2069]/g, '').replace(/\\s+/g, ' ').trim(), x: atX, y: atY, ready };
  });
}`;

/** Runs in the page, once it has loaded. */
const RECORD_ERRORS = `(window.errors = [], ['error', 'unhandledrejection', 'securitypolicyviolation'].forEach((type) =>
  addEventListener(type, (event) => errors.push(String(event.message ?? event.reason ?? event.violatedDirective)))))`;

export const KEYS = { enter: '\uE007', right: '\uE014' };

/** Somebody at a window, who reads it and uses a real pointer and keyboard. */
export function userOf(window: BrowserWindow) {
  const read = async (expression: string) => JSON.parse(await window.evaluate(`JSON.stringify(${expression} ?? null)`));
  const find = (selector: string, scrollTo = -1) => read(`(${FIND})(${JSON.stringify(selector)}, ${scrollTo})`);
  const texts = async (selector: string): Promise<string[]> => (await find(selector)).map(({ name }) => name);

  /** Waits until the control is enabled, uncovered and at rest, and clicks it. */
  async function click(name: RegExp, selector = 'button') {
    let last = '';
    const { x, y } = await vi.waitFor(
      async () => {
        const names = await texts(selector);
        const index = names.findIndex((text) => name.test(text));
        const control = (await find(selector, index))[index];
        const before = last;
        last = JSON.stringify(control);
        if (!control?.ready || last !== before)
          throw new Error(`Cannot click ${name} among ${names.join(' | ')}: ${last}`);
        return control;
      },
      // Longer than a double click, which the pages take for one.
      { timeout: 30_000, interval: 600 },
    );
    const actions = [
      { type: 'pointerMove', x, y },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await window.perform([{ type: 'pointer', id: 'mouse', actions }]);
  }

  function press(keys: string) {
    const actions = [...keys].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]);
    return window.perform([{ type: 'key', id: 'keyboard', actions }]);
  }

  return {
    click,
    press,
    type: (label: RegExp, keys: string) => click(label, 'input, textarea').then(() => press(keys)),
    visit: (url: string) => window.goto(url).then(() => read(RECORD_ERRORS)),
    sees: (text: string | RegExp, selector = 'body') =>
      expect.poll(async () => (await texts(selector)).join(' | '), { interval: 200 }).toMatch(text),
    /** Nothing has thrown, and nothing is wider than the window. With SCREENSHOTS set to a folder, keeps a picture. */
    async looksRight(name: string) {
      const folder = process.env.SCREENSHOTS;
      if (folder) writeFileSync(join(folder, `${name}.png`), await window.screenshot(), 'base64');
      expect(await read('errors')).toEqual([]);
      expect(await read('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
    },
  };
}
