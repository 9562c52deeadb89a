import type { Locator, Page } from 'playwright-core';
import { joinRoom } from 'tallyroom-client';
import { expect, onTestFinished } from 'vitest';

export const COUNTED = 'Your vote is counted';

/** Voters without a browser. They leave when the test ends. */
export async function crowdIn(room, size: number) {
  const crowd = await Promise.all(Array.from({ length: size }, () => joinRoom(room.url, room.code)));
  onTestFinished(() => {
    for (const voter of crowd) voter.close();
  });
  return crowd;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name });

/** Waits until the text is on the page. */
export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** The text of each match, on one line, without the marks that isolate directions. */
export async function lines(matches: Locator): Promise<string[]> {
  const texts = await matches.allInnerTexts();
  return texts.map((text) =>
    text
      .replace(/[\u2068\u2069]/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}

/** Waits until the page's bars read as given. */
export const showsBars = (page: Page, expected: string[]) =>
  expect.poll(() => lines(page.locator('.bar-row'))).toEqual(expected);

/** Where each match is on the screen. */
export const positions = (matches: Locator) =>
  matches.evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));

/** The size of each match's type in pixels, as it is drawn. */
export const typeSizes = (matches: Locator) =>
  matches.evaluateAll((elements) =>
    elements.map((element) => {
      const { fontSize, transform } = getComputedStyle(element);
      return Number.parseFloat(fontSize) * new DOMMatrix(transform).a;
    }),
  );
