import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { button, COUNTED, lines, sees, showsBars } from './audience.ts';
import { PROJECTOR, usePages } from './support.ts';

const site = usePages();

const SHEET = `\ufeffOur talk;;;;\r
\r
TITLE;Kind;Options;Correct;Speed points\r
Drink?;choice;Tea|Coffee;;\r
Pets?;ranking;Ant|Bee;;\r
Mood?;scale;;;\r
One word?;words;;;\r
Advice?;text;;;\r
Planet?;quiz;Mars|Venus;Venus;0\r
Questions?;board;;;\r
`;

it('runs a whole talk from a spreadsheet and a clicker, and the export agrees with the display', {
  timeout: 240_000,
}, async () => {
  const room = await site.createRoom();
  const host = await site.open(`/r/${room.code}/host#${room.hostKey}`, PROJECTOR);
  const display = await site.display(room);
  const phones = await Promise.all([1, 2, 3].map(() => site.voter(room)));
  const [ada, bo, cy] = phones;

  await button(host, 'Import & export').click();
  await host
    .locator('[type=file]')
    .setInputFiles({ name: 'talk.csv', mimeType: 'text/csv', buffer: Buffer.from(SHEET) });
  await button(host, 'Add 7 drafts').click();
  await expect.poll(() => host.locator('.poll-name').count()).toBe(7);

  async function next(presses: number, title: string) {
    for (let press = 0; press < presses; press++) {
      const before = await host.locator('.remote').innerText();
      await host.keyboard.press('PageDown');
      await expect.poll(() => host.locator('.remote[aria-busy=false]').innerText()).not.toBe(before);
    }
    await Promise.all([display, ...phones].map((page) => page.getByRole('heading', { name: title }).first().waitFor()));
  }
  const current = (phone) => phone.locator('main');
  const tap = (phone, name) => button(current(phone), name).first().tap();
  const counted = (phone) => current(phone).getByText(COUNTED).waitFor();
  const everyone = (answer) => Promise.all(phones.map((phone, seat) => answer(phone, seat).then(() => counted(phone))));
  const write = (label: string, texts: string[]) => async (phone, seat) => {
    await current(phone).getByLabel(label).fill(texts[seat]);
    await tap(phone, 'Send');
  };

  await next(1, 'Drink?');
  await tap(ada, 'Tea');
  await Promise.all(
    [bo, cy].map((phone) =>
      phone
        .context()
        .setOffline(true)
        .then(() => sees(phone, 'Offline')),
    ),
  );
  await Promise.all([tap(bo, 'Tea'), tap(cy, 'Coffee')]);
  await Promise.all([bo, cy].map((phone) => sees(phone, 'Waiting for the network')));
  await showsBars(display, ['A Tea 1 100%', 'B Coffee 0 0%']);
  await bo.context().setOffline(false);
  // Cy's page goes away with the vote unsent, so only storage can bring it back.
  const address = cy.url();
  await cy.goto('about:blank');
  await cy.context().setOffline(false);
  await cy.goto(address);
  await Promise.all(phones.map(counted));
  await showsBars(display, ['A Tea 2 67%', 'B Coffee 1 33%']);

  await next(2, 'Pets?');
  await everyone((phone, seat) => tap(phone, seat === 0 ? /^Ant/ : /^Bee/).then(() => tap(phone, 'Send')));
  await showsBars(display, ['1 Bee 2', '2 Ant 1']);

  await next(2, 'Mood?');
  await everyone((phone, seat) => tap(phone, ['2', '5', '5'][seat]));
  await expect.poll(() => lines(display.locator('.averages div'))).toEqual(['Mean 4', 'Median 5']);

  await next(2, 'One word?');
  await everyone(write('Entry 1', ['café', 'café ', '=1+1']));
  await expect
    .poll(async () => (await display.locator('.cloud bdi').allTextContents()).sort())
    .toEqual(['=1+1', 'café']);

  await next(2, 'Advice?');
  const advice = ['<b>Slower</b>', 'Louder', 'Shorter'];
  await everyone(write('Your answer', advice));
  await Promise.all(advice.map((text) => sees(display, text)));

  await next(2, 'Planet?');
  await everyone((phone, seat) => tap(phone, seat === 1 ? 'Mars' : 'Venus'));
  await ada.getByLabel('Nickname').fill('Ada');
  await ada.keyboard.press('Enter');
  await sees(ada, 'Saved');
  await ada.reload();
  await counted(ada);
  await next(1, 'Planet?');
  await showsBars(display, ['A Mars 1 33%', 'B Venus Correct answer 2 67%']);
  await expect.poll(() => lines(ada.locator('.verdict'))).toEqual(['Correct 500 points · Your rank: 1 of 3']);

  await next(2, 'Questions?');
  await write('Your question', ['When is lunch?'])(ada, 0);
  await Promise.all([bo, cy].map((phone) => tap(phone, 'Upvote')));
  await expect.poll(() => lines(display.locator('.item-card'))).toEqual(['When is lunch? 2']);

  await button(host, 'Import & export').click();
  const [file] = await Promise.all([host.waitForEvent('download'), button(host, 'Results as CSV').click()]);
  const exported = (await readFile(await file.path(), 'utf8')).replaceAll('"', '');
  const figures = exported.split('\r\n').map((row) => {
    const [, title, , , , measure, answer, , value] = row.split(',');
    return [title, measure, answer, value].filter(Boolean).join(' ');
  });
  expect(figures).toEqual(
    expect.arrayContaining([
      ...['Drink? votes Tea 2', 'Drink? votes Coffee 1', 'Pets? Borda points Bee 2', 'Pets? Borda points Ant 1'],
      ...['Mood? mean 4', 'Mood? median 5', 'One word? votes café 2', "One word? votes '=1+1 1"],
      ...advice.map((text) => `Advice? votes ${text} 1`),
      ...['Planet? votes Mars 1', 'Planet? votes Venus 2', 'Questions? votes When is lunch? 2'],
    ]),
  );
});
