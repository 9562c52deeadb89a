import { describe, expect, it } from 'vitest';
import { call } from '../support/api.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { useDatabase } from '../support/use-database.ts';
import { doubleClick } from './double-click.ts';
import { hostPages } from './host-support.ts';
import { PHONE, usePages } from './support.ts';

const site = usePages(useDatabase());
const { openHost } = hostPages(site);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const roomsNamed = async (name) =>
  (await call(`${site.url}/api/rooms`, 'GET', ADMIN_KEY)).body.rooms.filter(({ title }) => title === name);

async function typeCode(page, code: string) {
  await page.goto(site.origin);
  await page.getByLabel('Room code').fill(code);
  await button(page, 'Join').click();
}

/** The changes sent to matching addresses arrive, and the replies to the next `losing` of them are lost. */
async function loseReplies(page, pattern: string, losing = Number.POSITIVE_INFINITY) {
  const network = { losing, lost: 0 };
  await page.route(pattern, async (route) => {
    if (route.request().method() === 'GET' || network.losing-- <= 0) return route.continue();
    await route.fetch({ url: route.request().url().replace(site.origin, site.url) });
    network.lost++;
    await route.abort().catch(() => {});
  });
  return network;
}

describe('typing a code at the start page', () => {
  it('lets those who were in back into a locked room, and tells a newcomer that it is locked', async () => {
    const room = await site.createRoom();
    await room.open({ title: 'Still here?' });
    const [early, late] = [await site.voter(room), await site.open('/', PHONE)];
    await early.getByRole('heading', { name: 'Still here?' }).waitFor();
    await room.send('PATCH', '', { locked: true });
    await Promise.all([early, late].map((page) => typeCode(page, room.code)));
    await early.getByRole('heading', { name: 'Still here?' }).waitFor();
    await late.getByText(/locked/).waitFor();
  });

  it('lets a member into an invite room, and tells others what an invite or token room needs', async () => {
    const [club, app] = [await site.createRoom({ identity: 'invite' }), await site.createRoom({ identity: 'jwt' })];
    await club.open({ title: 'Members only?' });
    const [{ token }] = (await club.send('POST', '/invites', { count: 1 })).invites;
    const page = await site.open('/', PHONE);
    await typeCode(page, app.code);
    await page.getByText('through its own app').waitFor();
    await typeCode(page, club.code);
    await page.getByText('by invitation').waitFor();

    await page.goto('about:blank');
    await page.goto(`${site.origin}/r/${club.code}#${token}`);
    await page.getByRole('heading', { name: 'Members only?' }).waitFor();
    await typeCode(page, club.code);
    await page.getByRole('heading', { name: 'Members only?' }).waitFor();
  });
});

describe('when replies are lost', () => {
  it('Create room makes one room, however often it is pressed, and words what is wrong with a key', async () => {
    const page = await site.open(`/#${ADMIN_KEY}`, { intercepted: true });
    await page.getByLabel('Room name').fill('Only one');
    await page.getByLabel('Who can vote').selectOption('jwt');
    await page.getByLabel('Key that checks').fill('{"kty": "RSA", ');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText('The key starts like a JWK, but is cut off').waitFor();
    await page.getByLabel('Key that checks').fill('short');
    await page.getByLabel('Room name').press('Enter');
    await page.getByRole('alert').getByText('The key is too short').waitFor();

    await page.getByLabel('Who can vote').selectOption('open');
    const network = await loseReplies(page, '**/api/rooms');
    await doubleClick(button(page, 'Create room'));
    await page.getByRole('alert').getByText('Try again').waitFor();
    network.losing = 0;
    await button(page, 'Create room').click();
    await page.waitForURL(/\/host/);
    expect(await roomsNamed('Only one')).toMatchObject([{ code: page.url().split('/').at(-2) }]);
  });

  it('Duplicate, Recover link and Delete each act once, also on a double click', async () => {
    const room = await site.createRoom({ title: 'Monday' });
    const page = await site.open('about:blank');
    const network = await loseReplies(page, '**/api/rooms/**');
    async function confirmTwice(control: string, confirm: string) {
      network.losing = 1;
      await page.goto(`${site.origin}/#${ADMIN_KEY}`);
      await button(page, control).first().click();
      await doubleClick(button(page, confirm));
    }
    await confirmTwice('Recover link to Monday', 'Replace the links');
    await page.waitForURL(/\/host/);
    await page.getByRole('heading', { name: 'Monday' }).waitFor();
    await confirmTwice('Duplicate Monday', 'Create the copy');
    await page.waitForURL(/\/host/);
    expect(await roomsNamed('Monday')).toHaveLength(2);
    await confirmTwice('Delete Monday', 'Delete room');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(await roomsNamed('Monday')).toMatchObject([{ code: room.code }]);
    expect(network.lost).toBe(3);
  });

  it('a host who replaces the links and reloads is still in', async () => {
    const room = await site.createRoom({ title: 'Mine' });
    const page = await openHost(room);
    const network = await loseReplies(page, '**/keys/host');
    await button(page, 'Share').click();
    await page.getByRole('button', { name: /^Replace.*host/i }).click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Replace/ })
      .click();
    await expect.poll(() => network.lost).toBeGreaterThan(0);
    await page.goto('about:blank');
    network.losing = 0;

    await page.goto(`${site.origin}/r/${room.code}/host`);
    await page.getByRole('heading', { name: 'Mine' }).waitFor();
    await page.reload();
    await page.getByRole('heading', { name: 'Mine' }).waitFor();
    expect((await room.attempt('GET', '')).status).toBe(403);
  });
});
