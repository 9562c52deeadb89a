import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { call, hostOf, optionIds, succeeded } from '../support/api.ts';
import { upload } from '../support/images.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { button, crowdIn, lines, positions, sees, showsBars, typeSizes } from './audience.ts';
import { doubleClick } from './double-click.ts';
import { accessibilityFaults, PROJECTOR, usePages } from './support.ts';

const site = usePages();

const INK = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"><circle cx="150" cy="50" r="40"/></svg>';
const BLACK_LOGO = await sharp(Buffer.from(INK)).png().toBuffer();

const token = (page: Page, name: string) =>
  page.evaluate((property) => getComputedStyle(document.documentElement).getPropertyValue(property), name);
const fonts = (page: Page) =>
  page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.woff2')).length);
const hostPage = (room) => site.open(`/r/${room.code}/host#${room.hostKey}`, PROJECTOR);

it('refuses what is no colour or not the room’s own logo, and gives a duplicate the look', async () => {
  const [room, other] = [await site.createRoom(), await site.createRoom()];
  const refusal = async (theme) => JSON.stringify((await room.attempt('PATCH', '', { theme })).body);
  expect(await refusal({ accent: 'red;background:url(x)' })).toContain('theme.accent: Must be a colour');
  expect(await refusal({ logo: (await upload(other)).id })).toContain('theme.logo: This room has no such image');

  const logo = await upload(room);
  const theme = { name: 'studio', accent: '#C0FFEE', scheme: 'dark', logo: logo.id };
  await room.send('PATCH', '', { theme, joinFolded: true, expect: { theme: {}, joinFolded: false } });
  await room.draft({ chart: 'dots' });
  const duplicated = await call(`${site.url}/api/rooms/${room.code}/duplicate`, 'POST', ADMIN_KEY, {});
  const copy = hostOf(site.url, succeeded(duplicated));
  await room.send('DELETE', '');
  expect(await copy.send('PATCH', '', { theme })).toMatchObject({ joinFolded: true });
  expect(duplicated.body.theme).toEqual(theme);
  expect((await copy.send('GET', '/polls')).polls[0].chart).toBe('dots');
  expect((await fetch(`${site.url}/api/room-images/${logo.id}`)).status).toBe(200);
  expect((await copy.send('PATCH', '', { theme: {} })).theme).toEqual({});
});

it('takes a theme, a colour and a logo from the host page to the display, a phone, the report and the results page', async () => {
  const room = await site.createRoom();
  await room.open();
  const [host, display, phone] = await Promise.all([hostPage(room), site.display(room), site.voter(room)]);
  await button(host, 'Look').click();
  await button(host, 'Midnight').click();
  const accent = host.getByLabel('Accent colour');
  await accent.fill('yellow');
  await accent.press('Enter');
  await sees(host, 'This is not a colour');
  await accent.fill('FE0');
  await accent.press('Enter');
  await host.locator('input[type=file]').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer: BLACK_LOGO });

  for (const page of [host, display, phone]) {
    const logo = page.locator('.room-logo[data-needs=light] img').first();
    await expect.poll(() => logo.evaluate((img) => getComputedStyle(img).backgroundColor)).toBe('rgb(255, 255, 255)');
  }
  expect([await token(phone, '--tr-accent'), await token(phone, 'color-scheme')]).toEqual(['#ffee00', 'dark']);
  expect(await accessibilityFaults(host)).toEqual([]);

  await button(host, 'Light').click();
  await expect.poll(() => token(phone, 'color-scheme')).toBe('light');
  expect(await accessibilityFaults(phone)).toEqual([]);
  expect([await fonts(display), await fonts(phone)]).toEqual([1, 0]);
  expect(await (await fetch(`${site.url}/assets/inter-LICENSE.txt`)).text()).toContain('SIL Open Font License');

  await button(host, 'Dark').click();
  await button(host, 'Import & export').click();
  await button(host, 'Open the report').click();
  await host.locator('.report .room-logo img').waitFor();
  await expect.poll(() => token(host, '--tr-brand')).toBe('#ffee00');
  expect(await token(host, 'color-scheme')).toBe('light');

  await phone.goto((await room.send('POST', '/links', { role: 'results' })).url);
  await expect.poll(() => token(phone, '--tr-accent')).toBe('#ffee00');

  await room.send('PATCH', '', { theme: {} });
  await expect.poll(() => token(display, '--tr-brand')).toBe('#0a6b62');
});

it('changes the chart while people vote, and folds the join panel from either end', async () => {
  const room = await site.createRoom();
  const poll = await room.open();
  const [tea, coffee] = optionIds(poll);
  const [crowd, host, display] = await Promise.all([crowdIn(room, 4), hostPage(room), site.display(room)]);
  await Promise.all(crowd.slice(1).map((voter) => voter.vote(poll, [tea])));

  await button(host, 'Columns').click();
  await display.locator('.share-column').first().waitFor();
  await crowd[0].vote(poll, [coffee]);
  await expect
    .poll(() => lines(display.locator('.share-labels li')))
    .toEqual(['A Tea 3 75%', 'B Coffee 1 25%', 'C Water 0 0%']);
  const [most, least, none] = (await positions(display.locator('.share-column'))).map(({ height }) => height);
  expect([Math.round(most / least), none]).toEqual([3, 0]);

  await button(host, 'Dots').click();
  await sees(display, 'Each dot is one vote');
  expect(await display.locator('.share-dot').count()).toBe(4);
  await button(host, 'Donut').click();
  await showsBars(display, ['A Tea 3 75%', 'B Coffee 1 25%', 'C Water 0 0%']);
  expect(await display.locator('.share-letter').allTextContents()).toEqual(['A', 'B', '']);
  expect(await accessibilityFaults(display)).toEqual([]);
  expect((await room.send('GET', `/polls/${poll.id}`)).poll.history).toEqual([]);

  const qrCode = display.getByRole('img', { name: 'QR code' });
  await doubleClick(button(host, 'Fold the join panel'));
  await qrCode.waitFor({ state: 'detached' });
  await sees(display, room.code);
  await button(display, 'Fold the join panel').click();
  await qrCode.waitFor();
  await host.keyboard.press('f');
  await expect.poll(async () => (await room.send('GET', '')).joinFolded).toBe(false);
  await host.keyboard.press('f');
  await qrCode.waitFor({ state: 'detached' });
});

it('gives each of several choices its own ring, long labels a key, and many options bars', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ chart: 'donut', maxChoices: 2 });
  const [[voter], display] = await Promise.all([crowdIn(room, 1), site.display(room)]);
  await voter.vote(poll, optionIds(poll).slice(0, 2));
  await expect.poll(() => display.locator('.share-ring').allTextContents()).toEqual(['100%', '100%', '0%']);
  expect(await display.locator('.share-donut').count()).toBe(0);

  const options = (length: number) => Array.from({ length }, (_, index) => `Option ${index} ${'and more '.repeat(8)}`);
  await room.open({ chart: 'columns', options: options(5) });
  const labels = display.locator('.share-key .bar-label');
  await sees(display, 'Option 4');
  expect(await labels.count()).toBe(5);
  expect(Math.min(...(await typeSizes(labels)))).toBeGreaterThanOrEqual(17);

  await room.open({ chart: 'columns', options: options(13) });
  await display.locator('.share-chart').waitFor({ state: 'detached' });
  await display.locator('.bar-track').first().waitFor();
});

it('moves when results are revealed, but not for those who asked for less motion, and ends on a podium', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'quiz', options: ['Mars', 'Venus'], correct: [1], speedPoints: 0 });
  const [crowd, display] = await Promise.all([
    crowdIn(room, 3),
    site.display(room, { reducedMotion: 'no-preference' }),
  ]);
  for (const [index, name] of ['Ada', 'Bo', 'Cy'].entries()) {
    await crowd[index].setNickname(name);
    await crowd[index].vote(poll, [optionIds(poll)[name === 'Cy' ? 0 : 1]]);
  }
  await showsBars(display, ['A Mars', 'B Venus']);
  const grows = display.evaluate(
    () =>
      new Promise((resolve) =>
        addEventListener(
          'animationstart',
          ({ target }) => (target as Element).matches('.bar-track > *') && resolve(true),
        ),
      ),
  );
  await display.evaluate('0');
  await room.act(poll, 'close');
  expect(await grows).toBe(true);

  await display.emulateMedia({ reducedMotion: 'reduce' });
  await room.send('PATCH', '', { screen: 'leaderboard' });
  await expect.poll(async () => (await lines(display.locator('.podium li'))).sort()).toEqual(['1 Ada 500', '1 Bo 500']);
  expect(await display.evaluate(() => document.getAnimations().length)).toBe(0);
  const [one, other] = await positions(display.locator('.podium-step'));
  expect(one.height).toBe(other.height);
  await showsBars(display, ['3 Cy 0']);
});
