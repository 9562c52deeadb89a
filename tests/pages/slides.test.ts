import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { plainPicture, upload } from '../support/images.ts';
import { button, field, holdRequest, hostPages } from './host-support.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const { openHost } = hostPages(site);

/** A PDF as the browser prints it, with one page for each text. */
async function printPdf(host: Page, texts: string[]): Promise<Buffer> {
  const page = await host.context().newPage();
  await page.setContent(texts.map((text) => `<h1 style="break-after: page">${text}</h1>`).join(''));
  return page.pdf({ width: '16cm', height: '9cm' }).finally(() => page.close());
}

const choose = (page: Page, buffer: Buffer, name = 'talk.pdf') =>
  page.locator('input[accept*=pdf]').setInputFiles({ name, mimeType: 'application/pdf', buffer });

function drop(page: Page, file: Buffer) {
  return page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'talk.pdf'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...file],
  );
}

async function createRoomWithPages(length: number) {
  const room = await site.createRoom();
  const { id: image } = await upload(room);
  const deck = { name: 'long.pdf', pages: Array.from({ length }, (_, n) => ({ image, alt: `Page ${n + 1}` })) };
  return { ...room, deck, slides: (await room.send('POST', '/decks', deck)).slides };
}

/** The running order as the page lists it: each poll's title, and each slide's first line. */
const listed = (page: Page) => page.locator('.poll-list li :is(.poll-name, .one-line)').allTextContents();
const isDrawn = (image) => image.evaluate((element) => element.complete && element.naturalWidth > 0);

it('runs a dropped PDF with a poll between its pages, and keeps the poll there in a new version', async () => {
  const room = await site.createRoom();
  const [host, display, phone] = [await openHost(room), await site.display(room), await site.voter(room)];
  const fetched = { display: [] as string[], phone: [] as string[] };
  display.on('request', (request) => fetched.display.push(request.url()));
  phone.on('request', (request) => fetched.phone.push(request.url()));
  await drop(host, await printPdf(host, ['Welcome', 'Café prices']));
  await expect.poll(() => listed(host)).toEqual(['Welcome', 'Café prices']);

  await button(host, 'Add a poll after it').click();
  await host.getByRole('button', { name: /^Open text/ }).click();
  await field(host, 'Question').fill('Why are you here?');
  await host.locator('form [type=submit]').first().click();
  await expect.poll(() => listed(host)).toEqual(['Welcome', 'Why are you here?', 'Café prices']);

  await button(host, 'Next: Slide 1 Welcome').click();
  for (const page of [display, phone]) await expect.poll(() => isDrawn(page.getByAltText('Welcome'))).toBe(true);
  const { slides } = await room.send('GET', '/slides');
  await expect.poll(() => fetched.display.join()).toContain(slides[1].image);
  expect(fetched.phone.filter((url) => url.includes('/room-images/'))).toEqual([
    `${site.origin}/api/room-images/${slides[0].image}?size=phone`,
  ]);
  expect([...fetched.phone, ...fetched.display].join()).not.toContain('pdf');
  for (const page of [host, display, phone]) expect(await accessibilityFaults(page)).toEqual([]);

  await host.keyboard.press('PageDown');
  await phone.getByRole('heading', { name: 'Why are you here?' }).waitFor();
  await drop(host, await printPdf(host, ['Cover', 'Welcome', 'Tea prices']));
  await button(host.getByRole('dialog'), 'Replace').click();
  await expect.poll(() => listed(host)).toEqual(['Cover', 'Welcome', 'Why are you here?', 'Tea prices']);
});

it('says what to do about a file that it cannot use, and changes nothing on a failure or a cancel', async () => {
  const room = await site.createRoom();
  await room.draft();
  const host = await openHost(room);
  const before = await room.send('GET', '/agenda');
  const pdf = await printPdf(host, ['One', 'Two', 'Three']);
  for (const [file, sentence] of [
    [Buffer.from('PK a PowerPoint file'), 'not a PDF. Save it as PDF'],
    [pdf.subarray(0, 200), 'damaged'],
    [readFileSync(join(import.meta.dirname, 'locked.pdf')), 'password'],
    [await printPdf(host, Array(301).fill('x')), 'has 301 pages, and the limit is 300'],
  ] as const) {
    await choose(host, file);
    await host.getByRole('alert').getByText(sentence).waitFor();
  }

  const uploading = await holdRequest(host, '**/images');
  await choose(host, pdf);
  await uploading.sent;
  await host.getByText('Page 1 of 3').waitFor();
  await button(host, 'Cancel').click();
  await Promise.all([host.waitForResponse('**/images'), uploading.release()]);

  let sent = 0;
  const full = { status: 409, json: { code: 'conflict', message: 'The quota is used up.' } };
  await host.route('**/images', (route) => (++sent === 3 ? route.fulfill(full) : route.continue()));
  await choose(host, pdf);
  await host.getByRole('alert').getByText('quota').waitFor();
  expect([sent, await room.send('GET', '/agenda')]).toEqual([3, before]);
});

it("writes a text slide that outlives a reload, keeps its notes from the audience, and meets a co-host's edit", async () => {
  const room = await site.createRoom();
  const [host, phone] = [await openHost(room), await site.voter(room)];
  await button(host, 'Write a slide').click();
  await field(host, 'Title').fill('Plan');
  await field(host, 'Text').fill('- **First** this\n- <i>Then</i> that');
  await field(host, 'Notes').fill('Slow down');
  await host.reload();
  await host.locator('.slide-preview strong').waitFor();
  expect(await accessibilityFaults(host)).toEqual([]);
  await button(host, 'Save').dblclick();
  await button(host, 'Show on display').click();
  await expect.poll(() => phone.getByRole('listitem').allTextContents()).toEqual(['First this', '<i>Then</i> that']);
  expect(await phone.content()).not.toContain('Slow down');

  const { slides } = await room.send('GET', '/slides');
  expect(slides).toMatchObject([{ notes: 'Slow down' }]);
  await button(host, 'Edit').click();
  await field(host, 'Title').fill('My plan');
  await room.send('PATCH', `/slides/${slides[0].id}`, { title: 'Their plan', notes: 'Speed up' });
  await button(host, 'Replace theirs with mine').click();
  await phone.getByRole('heading', { name: 'My plan' }).waitFor();
  expect((await room.send('GET', '/slides')).slides[0].notes).toBe('Speed up');
});

it("numbers a written slide's lists as typed, and shows it in the room's look with the way to join", async () => {
  const room = await site.createRoom();
  await room.send('PATCH', '', { theme: { name: 'midnight' } });
  await room.send('POST', '/slides', { body: '1. One\n2. Two\n\nLater:\n\n7. Seven' });
  await room.send('POST', '/slides', { image: (await upload(room)).id, alt: 'A page' });
  await room.send('POST', '/next');
  const [host, display] = [await openHost(room), await site.display(room)];
  for (const screen of [display.locator('.display-frame'), host.locator('.slide-preview .display-frame')]) {
    const starts = () =>
      screen.locator('ol').evaluateAll((lists: HTMLOListElement[]) => lists.map(({ start }) => start));
    await expect.poll(starts).toEqual([1, 7]);
    expect(await screen.getAttribute('data-theme')).toBe('midnight');
    expect(await screen.locator('.join-code').textContent()).toBe(room.code);
  }
  await room.send('POST', '/next');
  await display.getByAltText('A page').waitFor();
  expect(await display.locator('.join-code').count()).toBe(0);
});

it('moves a poll between slides, and loads a slide again that failed to reach a phone', async () => {
  const room = await site.createRoom();
  const { id: image } = await upload(room, await plainPicture(320, 180).png().toBuffer());
  for (const alt of ['One', 'Two']) await room.send('POST', '/slides', { image, alt });
  const poll = await room.draft({ title: 'Poll' });
  const [host, phone] = [await openHost(room), await site.voter(room, { intercepted: true })];
  await host.getByRole('button', { name: 'Move Poll, place 3 of 3' }).press('ArrowUp');
  await expect.poll(async () => (await room.send('GET', '/agenda')).steps[1].id).toBe(poll.id);
  expect(await listed(host)).toEqual(['One', 'Poll', 'Two']);

  await phone.route('**/api/room-images/*', (route) => route.abort(), { times: 1 });
  await room.send('POST', '/next');
  await expect.poll(() => isDrawn(phone.getByAltText('One'))).toBe(true);
});

it('follows the talk through a list of 300 pages, and takes no more slides than a room holds', async () => {
  const room = await createRoomWithPages(300);
  const host = await openHost(room);
  await room.send('PATCH', '', { slide: room.slides[298].id });
  await button(host, 'Next: Slide 300 Page 300').click();
  await button(host, 'End of the talk').waitFor();
  const row = host.locator('.slide-row[data-current=true]', { hasText: 'Page 300' });
  await expect.poll(() => isDrawn(row.locator('img'))).toBe(true);
  await room.send('POST', '/decks', room.deck);
  expect((await room.attempt('POST', '/slides', { title: 'One more' })).body.message).toContain('at most 600 slides');
});
