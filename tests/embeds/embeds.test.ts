import { gzipSync } from 'node:zlib';
import { SignJWT } from 'jose';
import type { Page } from 'playwright-core';
import { describe, expect, it, vi } from 'vitest';
import { button, COUNTED, crowdIn, sees, showsBars } from '../pages/audience.ts';
import { accessibilityFaults, PHONE, usePages } from '../pages/support.ts';
import { optionIds } from '../support/api.ts';
import { serveSite } from '../support/other-site.ts';

const site = usePages();
const BOARD = { kind: 'board', title: 'Ideas' };
const MARKUP = '<img src=x onerror="throw 1">';

/** A page on another origin with the script tag, and a record of its traffic. */
async function embed(body: string, { files = {}, headers = {}, script = 'type="module"' } = {}) {
  const html = `<!doctype html><html lang="en"><title>Blog</title><meta name="viewport" content="width=device-width">
    <script ${script} src="${site.url}/embed.js"></script><main><h1>Blog</h1>${body}</main>`;
  const address = await serveSite({ '/': html, ...files }, headers);
  const page = await site.open('about:blank', PHONE);
  const traffic = { sockets: [], sent: [] as string[], scripts: [] as string[] };
  page.on('websocket', (socket) => {
    traffic.sockets.push(socket.on('framesent', ({ payload }) => traffic.sent.push(String(payload))));
  });
  page.on('request', (request) => request.url().endsWith('.js') && traffic.scripts.push(request.url()));
  await page.goto(address);
  return { page, traffic };
}

const upvote = (room, board, key: string, more = '') =>
  `<tallyroom-upvote room="${room.code}" poll="${board.id}" item-key="${key}" ${more}></tallyroom-upvote>`;
const pollTag = (room, more = '') => `<tallyroom-poll room="${room.code}" ${more}></tallyroom-poll>`;
/** Sent again while the outcome is unknown, which the key makes safe. */
const addItem = (room, board, key: string, text = key) =>
  vi.waitFor(() => room.send('POST', `/polls/${board.id}/items`, { key, text }), { timeout: 60_000, interval: 500 });
const buttonOf = (page: Page, key: string) => page.locator(`[item-key="${key}"] button`);
const counts = (page: Page, key: string) =>
  expect.poll(async () => (await page.locator(`[item-key="${key}"] [part=count]`).allTextContents()).join());

describe('<tallyroom-upvote>', () => {
  it('fifty share one socket and one lookup, and each is live, also outside the leading items', async () => {
    const room = await site.createRoom();
    const board = await room.open(BOARD);
    await Promise.all(Array.from({ length: 50 }, (_, n) => addItem(room, board, `leader-${n}`)));
    const keys = Array.from({ length: 50 }, (_, n) => `story-${n}`);
    const items = await Promise.all(keys.map((key) => addItem(room, board, key)));
    const [other] = await crowdIn(room, 1);
    const leaders = (await room.results(board)).items;
    await Promise.all(leaders.map((item) => other.vote(board, true, { item })));

    const { page, traffic } = await embed(keys.map((key) => upvote(room, board, key)).join(''));
    await expect.poll(() => page.locator('[part=count]').allTextContents()).toEqual(keys.map(() => '0'));
    expect(traffic.sockets).toHaveLength(1);
    expect(traffic.sent.filter((frame) => frame.includes('"watch"'))).toHaveLength(1);
    await other.vote(board, true, { item: items[49] });
    await counts(page, 'story-49').toBe('1');
    expect((await room.results(board)).items).not.toContainEqual(expect.objectContaining({ key: 'story-49' }));

    const scripts = (await Promise.all(traffic.scripts.map(async (url) => (await fetch(url)).text()))).join();
    expect(scripts).toContain('tallyroom-upvote');
    expect(scripts).not.toContain('bar-row');
    expect(gzipSync(scripts).length).toBeLessThan(40_000);

    await buttonOf(page, 'story-49').click();
    await counts(page, 'story-49').toBe('2');
    await page.reload();
    await page.getByRole('button', { name: 'Upvote: story-49 2', pressed: true }).press('Enter');
    await counts(page, 'story-49').toBe('1');
    expect(await page.context().cookies()).toEqual([]);
  });

  it('comes alive when it is added to the page, or its item to the board, and lets go when removed', async () => {
    const room = await site.createRoom();
    const board = await room.open(BOARD);
    await addItem(room, board, 'old', MARKUP);
    const { page, traffic } = await embed(upvote(room, board, 'new'), { script: '' });
    await page.getByTitle('cannot be upvoted yet').click({ force: true });
    await sees(page, 'This cannot be upvoted yet.');
    await addItem(room, board, 'new');
    await counts(page, 'new').toBe('0');

    await page.evaluate(
      (html) => document.body.firstChild.insertAdjacentHTML('beforeend', html),
      upvote(room, board, 'old'),
    );
    await button(page, `Upvote: ${MARKUP}`).click();
    await counts(page, 'old').toBe('1');
    await page.locator('[item-key=new]').evaluate((element) => element.setAttribute('item-key', 'old'));
    await counts(page, 'old').toBe('1,1');
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.evaluate(() => document.body.replaceChildren());
    await expect.poll(() => traffic.sockets.map((socket) => socket.isClosed())).toEqual([true]);
  });

  it('takes its colours from CSS properties and its theme', async () => {
    const room = await site.createRoom();
    const board = await room.open(BOARD);
    const tags = ['', 'theme="dark"', 'theme="auto"', 'style="--tr-surface: rgb(1, 2, 3)"'];
    const { page } = await embed(tags.map((more) => upvote(room, board, 'a', more)).join(''));
    const colours = () =>
      page.locator('button').evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
    const [light, dark, own] = ['rgb(255, 255, 255)', 'rgb(23, 35, 33)', 'rgb(1, 2, 3)'];
    await expect.poll(colours).toEqual([light, dark, light, own]);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(colours).toEqual([light, dark, dark, own]);
  });
});

describe('<tallyroom-poll>', () => {
  it('says who will read an answer, and that one sent too late was not counted', async () => {
    const room = await site.createRoom();
    const poll = await room.open({ kind: 'text' });
    const { page } = await embed(pollTag(room));
    await sees(page, 'Everyone here can read it right away');
    await page.getByLabel('Your answer').fill('Too late');
    await page.context().setOffline(true);
    await sees(page, 'Offline');
    await button(page, 'Send').tap();
    await room.act(poll, 'close');
    await room.open();
    await page.context().setOffline(false);
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/Voting had closed[\s\S]+Too late/);
  });

  it('follows the current poll or shows only results, under a strict policy', async () => {
    const room = await site.createRoom();
    const policy = `default-src 'self'; script-src ${site.url}; connect-src ${site.url} ${site.url.replace('http', 'ws')}`;
    const poll = await room.draft({ title: MARKUP });
    const { page, traffic } = await embed(pollTag(room) + pollTag(room, `poll="${poll.id}" results`), {
      headers: { 'content-security-policy': policy },
    });
    await sees(page, 'The next question will appear here.');
    await sees(page, 'This poll has not opened yet');
    await room.act(poll, 'open');
    await button(page, 'Coffee').click();
    await sees(page, COUNTED);
    expect(await page.getByRole('heading', { name: MARKUP }).count()).toBe(2);
    await room.open({ kind: 'words', title: 'One word?' });
    await sees(page, 'One word?');
    await showsBars(page, [expect.stringMatching(/^A Tea 0/), expect.stringMatching(/^B Coffee 1/), expect.anything()]);
    expect(await page.locator('[results] button').count()).toBe(0);
    expect(traffic.sockets).toHaveLength(1);
  });

  it('shows every kind accessibly, within a phone’s width', async () => {
    const room = await site.createRoom();
    const options = ['Tea', 'Coffee'];
    const kinds = {
      choice: { options },
      ranking: { options },
      quiz: { options, correct: [0] },
      scale: {},
      number: { unit: 'kilometres per hour' },
      words: {},
      text: {},
      board: {},
    };
    const tags = [];
    for (const [kind, fields] of Object.entries(kinds)) {
      tags.push(pollTag(room, `poll="${(await room.open({ kind, ...fields })).id}"`));
    }
    const { page } = await embed(tags.join(''));
    await expect.poll(() => page.locator('h2').count()).toBe(8);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});

describe('both', () => {
  it('work on polls that closed too long ago to be in the snapshot, also after a reconnect', async () => {
    const room = await site.createRoom();
    const [board, poll] = [await room.open(BOARD), await room.open()];
    await addItem(room, board, 'a');
    const { page, traffic } = await embed(upvote(room, board, 'a').repeat(3) + pollTag(room, `poll="${poll.id}"`));
    await button(page, 'Coffee').click();
    await sees(page, COUNTED);
    await buttonOf(page, 'a').first().click();
    await counts(page, 'a').toBe('1,1,1');
    await site.whileDown(() => sees(page, 'Reconnecting'));
    for (const old of [board, poll]) await room.act(old, 'close');
    for (let n = 0; n < 10; n++) await room.act(await room.open(), 'close');

    for (const comeBack of [() => page.reload(), () => site.whileDown(() => sees(page, 'Reconnecting'))]) {
      traffic.sent.length = 0;
      await comeBack();
      await expect.poll(() => traffic.sent.filter((frame) => frame.includes('"load"'))).toHaveLength(2);
      await counts(page, 'a').toBe('1,1,1');
      await page.locator('.receipt', { hasText: 'Coffee' }).waitFor();
      expect(await page.getByTitle('Voting had closed').and(page.locator('[aria-pressed=true]')).count()).toBe(3);
    }
    await room.act(board, 'reopen');
    await buttonOf(page, 'a').first().click();
    await counts(page, 'a').toBe('0,0,0');
  });

  it('vote with an invite, a token from an address, or a function set before the script came', async () => {
    const party = await site.createRoom({ identity: 'invite' });
    const { invites } = await party.send('POST', '/invites', { count: 1 });
    const poll = await party.open();
    const club = await site.createRoom({ identity: 'jwt' });
    const board = await club.open(BOARD);
    await addItem(club, board, 'a');
    const tokenOf = (sub: string) =>
      new SignJWT({ sub, aud: club.code })
        .setProtectedHeader({ alg: 'HS256' })
        .setExpirationTime('1h')
        .sign(Buffer.from(club.jwtSecret));
    const { page } = await embed(
      `${pollTag(party, `invite="${invites[0].token}"`)} ${upvote(club, board, 'a', 'jwt-url="/token"')}
       ${upvote(club, board, 'a', 'id="bob"')} <script>bob.jwt = async () => '${await tokenOf('bob')}'</script>`,
      { files: { '/token': await tokenOf('ada') } },
    );
    await button(page, 'Tea').click();
    await buttonOf(page, 'a').first().click();
    await buttonOf(page, 'a').last().click();
    await counts(page, 'a').toBe('2,2');
    await sees(page, COUNTED);
    await expect.poll(async () => (await party.results(poll)).counts[optionIds(poll)[0]]).toBe(1);
  });

  it('say why they cannot work', async () => {
    const party = await site.createRoom({ identity: 'invite' });
    const room = await site.createRoom();
    const { page } = await embed(`${pollTag({ code: 'ZZZZZZ' })} ${pollTag(party)} ${pollTag(room, 'jwt-url="/out"')}
      ${pollTag(room, 'poll="gone" lang="de"')} ${upvote(room, await room.open(), 'a')} ${upvote(room, { id: '' }, 'a')}`);
    for (const text of [
      'no room with this code',
      'by invitation',
      'You are signed out',
      'wurde entfernt',
      'needs the attribute poll',
    ]) {
      await sees(page, text);
    }
    await page.getByTitle('Only a board').waitFor();
  });
});

it('the voter page and the display work in an iframe, and the host page is not shown in one', async () => {
  const room = await site.createRoom();
  await room.open();
  const frames = { voter: '', display: `/display#${room.displayKey}`, host: `/host#${room.hostKey}` };
  const tags = Object.entries(frames).map(
    ([id, path]) => `<iframe id="${id}" width="340" height="560" src="${site.origin}/r/${room.code}${path}"></iframe>`,
  );
  const page = await site.open('about:blank');
  // On a page of its own, because the context counts a broken policy as a fault.
  const outsider = await page.context().browser().newPage();
  const refusal = outsider.waitForEvent('console', (line) => line.text().includes('frame-ancestors'));
  await outsider.goto(await serveSite({ '/': tags[2] }));
  await refusal;
  expect(await outsider.frameLocator('#host').locator('#app').count()).toBe(0);
  await outsider.close();

  await page.goto(await serveSite({ '/': tags[0] + tags[1] }));
  await page.frameLocator('#voter').getByRole('button', { name: 'Coffee' }).click();
  await page.frameLocator('#voter').getByText(COUNTED).waitFor();
  await page
    .frameLocator('#display')
    .locator('.bar-row', { hasText: /Coffee.*100%/s })
    .waitFor();
});
