import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { button, COUNTED, lines, sees } from '../pages/audience.ts';
import { doubleClick } from '../pages/double-click.ts';
import { hostPages } from '../pages/host-support.ts';
import { accessibilityFaults, PHONE, usePages } from '../pages/support.ts';
import { optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { enter, hostApiOf } from './support.ts';

const site = usePages();
const { openHost, loseNextReply } = hostPages(site);

async function invited(labels = ['Kim', 'Lee']) {
  const room = await site.createRoom({ identity: 'invite' });
  const api = hostApiOf(room);
  return { room, api, invites: await api.createInvites({ labels }) };
}

const votesAs = (page: Page, name: string) =>
  expect.poll(() => lines(page.locator('.voting-as')).catch(() => [])).toEqual([`Voting as ${name}`]);

async function newTab(beside: Page, url: string) {
  const tab = await beside.context().newPage();
  await tab.goto(url);
  return tab;
}

async function openShare(room) {
  const page = await openHost(room);
  await button(page, /^Share/).click();
  return page;
}

describe('two members who share a browser', () => {
  it('each keep their own tab, through reloads and pasted links', async () => {
    const { room, invites } = await invited(['Kim', 'Lee', '']);
    const poll = await room.open();
    const first = await site.open(invites[0].url, PHONE);
    await votesAs(first, 'Kim');
    const second = await newTab(first, invites[1].url);
    await button(second, 'Coffee').click();
    await sees(second, COUNTED);

    await first.reload();
    await votesAs(first, 'Kim');
    await button(first, 'Tea').click();
    await sees(first, COUNTED);
    const [tea, coffee] = optionIds(poll);
    expect(await room.results(poll)).toMatchObject({ voters: 2, counts: { [tea]: 1, [coffee]: 1 } });

    const third = await newTab(first, room.joinUrl);
    await votesAs(third, 'Lee');
    await first.goto(invites[2].url);
    await votesAs(first, 'invite 3');
    await Promise.all([first, third].map((tab) => tab.reload()));
    await votesAs(first, 'invite 3');
    await votesAs(third, 'Lee');
  });

  it.each([false, true])(
    'keep a good link when a cut-off one is opened (storage blocked: %s)',
    async (blockStorage) => {
      const { room, invites } = await invited();
      const phone = await site.open(invites[0].url, { ...PHONE, blockStorage });
      await votesAs(phone, 'Kim');
      await phone.goto(invites[1].url.slice(0, -4));
      await sees(phone, 'This invite link is incomplete');
      await phone.reload();
      await votesAs(phone, 'Kim');
      if (!blockStorage) await votesAs(await newTab(phone, room.joinUrl), 'Kim');
    },
  );
});

describe('the host’s list of invites', () => {
  it('names repeats, lets namesakes through, and makes them once despite a double click and a lost reply', async () => {
    const { room, api } = await invited();
    const host = await openShare(room);
    await doubleClick(button(host, 'Make invites'), 120);
    await host.getByRole('textbox', { name: 'Names' }).fill('Ann\nkim');
    await button(host, 'Make them').press('Enter');
    await sees(host, 'already invited: “kim”.');
    const namesakes = host.getByLabel('These are different people');
    await doubleClick(namesakes, 450);
    expect(await namesakes.isChecked()).toBe(true);
    expect(await accessibilityFaults(host)).toEqual([]);

    // The host has not been shown this repeat, so the tick does not cover it.
    await api.createInvites({ labels: ['Ann'] });
    await namesakes.waitFor({ state: 'detached' });
    await button(host, 'Make them').press('Enter');
    await sees(host, '“kim”, “Ann”.');
    await namesakes.press('Space');
    await loseNextReply(host, '**/invites');
    await doubleClick(button(host, 'Make them'));
    await sees(host, 'Made 2 invites.');
    expect((await api.listInvites()).invites.map(({ label }) => label)).toEqual(['Kim', 'Lee', 'Ann', 'Ann', 'kim']);
  });

  it('replaces a link once, and not one that a co-host has just made', async () => {
    const { room, api, invites } = await invited();
    const [host, phone] = [await openShare(room), await site.open(invites[0].url, PHONE)];
    await votesAs(phone, 'Kim');
    await doubleClick(button(host, 'Replace link of Kim'));
    await loseNextReply(host, '**/replace');
    await doubleClick(button(host, 'Replace the link'), 450);
    await sees(host, 'Kim has a new link.');
    await sees(phone, 'The host has replaced this link.');
    const [kim, lee] = (await api.listInvites()).invites;
    expect(lee).toEqual(invites[1]);
    await phone.goto(kim.url);
    await votesAs(phone, 'Kim');

    await button(host, 'Replace link of Lee').click();
    const sent = await api.replaceInvite(lee);
    await button(host, 'Replace the link').click();
    await sees(host, 'This link has been replaced meanwhile.');
    expect((await api.listInvites()).invites[1]).toEqual(sent);
  });

  it('follows a co-host in the list, the turnout and the cards, and Back leaves the cards for the room', async () => {
    const { room, api, invites } = await invited();
    const poll = await room.open();
    const host = await openShare(room);
    await sees(host, '0 of 2 (0%)');
    await doubleClick(button(host, 'Revoke Kim'), 200);
    await doubleClick(button(host, 'Revoke the invite'), 450);
    for (const { token } of [invites[1], ...(await api.createInvites({ labels: ['Max'] }))]) {
      await (await enter(room, { invite: token })).vote(poll, [optionIds(poll)[0]]);
    }
    await sees(host, '2 of 2 (100%)');
    await sees(host, 'Max');

    await doubleClick(button(host, 'Print QR cards'));
    const cards = () => expect.poll(() => host.getByRole('img', { name: /QR code of invite/ }).count());
    await cards().toBe(2);
    await api.revokeInvite('3');
    await cards().toBe(1);
    await host.goBack();
    await sees(host, '3 invites, 2 of them revoked');
  });

  it('says why links made under another admin key are missing, and replaces them', async () => {
    const room = await site.createRoom({ identity: 'invite' });
    const earlier = await startApp(site.mongodbUri, { adminKey: 'an-earlier-admin-key-for-tests' });
    await hostApiOf({ ...room, url: earlier.url })
      .createInvites({ labels: ['Kim', 'Lee'] })
      .finally(earlier.close);
    const host = await openShare(room);
    await sees(host, /2 links on this page cannot be copied.*admin key has changed/);
    await button(host, 'Replace link of Kim').click();
    await button(host, 'Replace the link').click();
    await button(host, 'Copy link').waitFor();
    await button(host, 'Print QR cards').click();
    await host.getByRole('img', { name: 'QR code of invite 1' }).waitFor();
    await sees(host, '1 link on this page cannot be copied');
  });
});
