import { expect, it } from 'vitest';
import { button, sees } from './audience.ts';
import { PHONE, usePages } from './support.ts';

const site = usePages();

it('takes an answer while its chart cannot be downloaded, and shows the chart once it can', async () => {
  const room = await site.createRoom();
  const phone = await site.voter(room, { intercepted: true });
  await sees(phone, 'You’re in');
  await phone.route('**/assets/**', (route) => route.abort());
  await room.open({ kind: 'words', title: 'One word?', options: undefined });
  await sees(phone, 'This could not be loaded');
  await phone.getByRole('textbox').first().fill('sunny');
  await button(phone, 'Send').tap();
  await sees(phone, 'Your vote is counted');

  await phone.unroute('**/assets/**');
  await phone.evaluate(() => dispatchEvent(new Event('online')));
  await phone.locator('.voter-results').getByText('sunny').first().waitFor();
  expect(await phone.getByText('This could not be loaded').count()).toBe(0);
});

it('also recovers a chart that shares code with another', async () => {
  const room = await site.createRoom();
  const phone = await site.voter(room, { intercepted: true });
  await sees(phone, 'You’re in');
  await phone.route('**/assets/**', (route) => route.abort());
  await room.open({ kind: 'scale', title: 'How was it?' });
  await sees(phone, 'This could not be loaded');
  await phone.unroute('**/assets/**');
  await phone.evaluate(() => dispatchEvent(new Event('online')));
  await phone.getByText('This could not be loaded').waitFor({ state: 'detached' });
});

it('speaks English if its own catalogue does not arrive, and waits if none does', async () => {
  const room = await site.createRoom();
  const phone = await site.open('about:blank', { ...PHONE, locale: 'de' });
  await phone.route('**/assets/de-*', (route) => route.abort());
  await phone.route('**/assets/en-*', (route) => route.abort());
  const englishFailed = phone.waitForEvent('requestfailed', (request) => /\/en-.*\?/.test(request.url()));
  await phone.goto(`${site.origin}/r/${room.code}`);
  await englishFailed;
  await phone.unroute('**/assets/en-*');
  await sees(phone, 'You’re in');
});
