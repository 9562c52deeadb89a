import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { WEB } from '../../scripts/setup/paths.js';
import texts from '../../web/verify/texts.ts';
import { cheatingServer } from '../formal/cheating-server.ts';
import { madeUpVote, OPTIONS } from '../formal/made-up-votes.ts';
import { assembly, download, memberIn } from '../formal/support.ts';
import { optionIds } from '../support/api.ts';
import { useDirectDb } from '../support/database.ts';
import { createTempFolder } from '../support/temp-folder.ts';
import { button, hostPages } from './host-support.ts';
import { accessibilityFaults, PHONE, usePages } from './support.ts';

const site = usePages();
const db = useDirectDb(site.mongodbUri);
const { openHost } = hostPages(site);
const folder = createTempFolder();
afterAll(folder.remove);

const PASSED = 'The count is right for this record';
const see = (page, text: string) => page.getByText(text).first().waitFor();
const recountLink = (page) => page.getByRole('link', { name: 'Count it again' });
const choose = (page, files: Record<string, string>) =>
  page
    .locator('input[type=file]')
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );

async function follow(page) {
  const [opened] = await Promise.all([page.context().waitForEvent('page'), recountLink(page).click()]);
  return opened;
}

async function save(page, control) {
  const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
  const path = join(folder.path, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

it('recounts from the link on every screen, on plain HTTP, and from a saved copy with no network', async () => {
  const room = await assembly(site.url, ['Ada', 'Bob', 'Cy']);
  const poll = await room.open({ formal: true, title: 'Who should chair?', options: ['Amara', 'Jonas', 'Mei'] });
  const { receipt } = await (await memberIn(room, room.invites[0])).vote(poll, [optionIds(poll)[1]]);
  const { root } = (await room.act(poll, 'close')).record;
  const screens = await Promise.all([
    site.open(`/r/${room.code}#${room.invites[1].token}`, PHONE),
    site.display(room),
    openHost(room),
  ]);
  const link = `${site.origin}/verify.html#${room.code}/${poll.id}/${root}`;
  for (const screen of screens) expect(await recountLink(screen).getAttribute('href')).toBe(link);

  const page = await follow(screens[0]);
  await see(page, PASSED);
  expect(await page.evaluate('isSecureContext')).toBe(false);
  expect(await page.locator('.record-facts dd').allTextContents()).toEqual([poll.record.manifestHash, root]);
  await see(page, 'any quorum of members, is unchecked');
  await see(page, 'The design has had no outside review.');
  expect(await accessibilityFaults(page)).toEqual([]);

  const copy = await save(page, page.getByRole('link', { name: 'Save this page' }));
  expect(readFileSync(copy).equals(readFileSync(join(WEB, 'verify.html')))).toBe(true);
  const offline = await site.open(pathToFileURL(copy).href, { offline: true });
  const voted = (await download(room, poll, 'voted', `Bearer ${room.hostKey}`)).text;
  await choose(offline, { 'receipt.json': JSON.stringify(receipt), 'voted.jsonl': voted });
  await see(offline, 'Nothing is wrong so far');
  await offline.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'record.jsonl'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    (await download(room, poll, 'record')).text,
  );
  await see(offline, PASSED);
  await see(offline, 'This receipt’s ballot is in the count');
  expect(await offline.locator('.formal-names bdi').allTextContents()).toEqual(['Ada']);

  // The copy fetches a link too, once there is a network, and holds the server to the link's fingerprint.
  await offline.getByLabel('Or a record’s link').fill(link.replace(root, 'f'.repeat(64)));
  await button(offline, 'Check').dblclick();
  await see(offline, 'Nothing could be checked');
  await offline.context().setOffline(false);
  await button(offline, 'Try again').click();
  await see(offline, 'Its fingerprint is not the one in the link');
});

it('6. raises the alarm on a phone whose ballot a server has altered, and its saved receipt proves it', async () => {
  const room = await assembly(site.url, ['Ada']);
  const poll = await room.open({ formal: true });
  const { url } = await cheatingServer(db, room, poll, {
    record: ({ ballots }) => ballots[0].answer.fill(optionIds(poll)[0]),
  });
  const phone = await site.open(`${url}/r/${room.code}#${room.invites[0].token}`, PHONE);
  await button(phone, 'Coffee').click();
  await button(phone, 'Confirm').click();
  await see(phone, 'Your ballot is cast');
  await room.act(poll, 'close');
  await phone.getByRole('alert').getByText('Your ballot is not in the count as you cast it.').waitFor();

  const receipt = await save(phone, button(phone, 'Save receipt'));
  const page = await follow(phone);
  await see(page, 'it is unchecked whether a ballot was dropped or altered');
  await page.locator('input[type=file]').setInputFiles(receipt);
  await see(page, 'This ballot is not what the server signed in the receipt');
  expect(await page.getByText(PASSED).count()).toBe(0);
  expect(await accessibilityFaults(page)).toEqual([]);
});

it("shows a record's text as text, for every kind, and names a damaged line in the reader's language", async () => {
  const trick = '<img src=x onerror=alert(1)> `$x$` \u202e';
  const options = OPTIONS.map(({ id }) => ({ id, label: trick, image: 'elsewhere' }));
  const page = await site.open('/verify.html', { ...PHONE, locale: 'ar' });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const kinds = [
    [{ kind: 'choice', chart: 'donut', options }, ['oa']],
    [{ kind: 'scale', options: [], min: 1, max: 5, minLabel: trick }, 4],
    [{ kind: 'ranking', options }, ['ob', 'oa']],
  ];
  for (const [poll, answer] of kinds) {
    const { record } = await madeUpVote({ poll: { ...poll, title: trick, markdown: true }, cast: [{ answer }] });
    await choose(page, { record });
    await see(page, texts.ar.passed);
    await page.locator('.chart').getByText(trick.replace('\u202e', '\\u202e')).first().waitFor();
    await page.locator('.verify-inputs button').click();
  }
  expect([requests, await page.locator('img').count(), await page.evaluate('document.dir')]).toEqual([[], 0, 'rtl']);
  await choose(page, { cut: (await madeUpVote({})).record.slice(0, -9) });
  await see(page, texts.ar.cutOff);
  expect(await page.getByRole('status').textContent()).toMatch(/cut.*السطر [3٣]/);

  const slots = (messages) =>
    Object.entries(messages)
      .map(([key, text]) => `${key} ${text.match(/\{\w+\}/g)?.sort()}`)
      .sort();
  for (const messages of Object.values(texts)) expect(slots(messages)).toEqual(slots(texts.en));
});

it('keeps drawing while it counts a large record, and shows how far it is', async () => {
  const { record } = await madeUpVote({ cast: Array(50).fill({ answer: ['oa'], weight: 1000 }), absent: 0 });
  const path = join(folder.path, 'large.jsonl');
  writeFileSync(path, record);
  const page = await site.open('/verify.html');
  await page.locator('[role=status]').waitFor({ state: 'attached' });
  await page.evaluate(() => {
    window.drawn = new Set();
    const note = () => {
      window.drawn.add(document.querySelector('[role=status]').textContent);
      requestAnimationFrame(note);
    };
    note();
  });
  await page.locator('input[type=file]').setInputFiles(path);
  await see(page, PASSED);
  await see(page, 'By weight: 50,000 of 50,000');
  const drawn = await page.evaluate(() => [...window.drawn]);
  expect(drawn.filter((text) => text.includes('Read so far')).length).toBeGreaterThanOrEqual(2);
});
