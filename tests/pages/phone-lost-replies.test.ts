import { expect, it } from 'vitest';
import { button, COUNTED, sees } from './audience.ts';
import { usePages } from './support.ts';

const site = usePages();
const ACKNOWLEDGEMENT = /^43/;

it('acts once, and says so, when the reply to a nickname, a question, an upvote or an answer is lost', async () => {
  const room = await site.createRoom();
  await room.draft({ kind: 'quiz', options: ['Mars', 'Venus'], correct: [1] });
  const phone = await site.voter(room);
  let losing = false;
  await phone.routeWebSocket(/./, (page) => {
    const server = page.connectToServer();
    server.onMessage((message) => {
      if (!losing || !ACKNOWLEDGEMENT.test(String(message))) return page.send(message);
      losing = false;
      void Promise.all([page.close(), server.close()]);
    });
  });
  await phone.reload();

  async function tapAndLoseReply(name: string) {
    losing = true;
    await button(phone, name).tap();
    await expect.poll(() => losing).toBe(false);
  }

  await phone.getByLabel('Nickname').fill('Sam');
  await tapAndLoseReply('Save');
  await sees(phone, 'Saved');

  const board = await room.open({ kind: 'board' });
  await phone.getByLabel('Your question').fill('Why?');
  await tapAndLoseReply('Send');
  await sees(phone, /^Sent$/);
  await tapAndLoseReply('Upvote');
  await sees(phone, COUNTED);
  expect((await room.results(board)).items).toMatchObject([{ text: 'Why?', votes: 1 }]);

  const poll = await room.open({ kind: 'text' });
  await phone.getByLabel('Your answer').fill('Just in time');
  await tapAndLoseReply('Send');
  await room.act(poll, 'close');
  await phone.locator('.receipt').getByText(COUNTED).waitFor();
  expect(await phone.locator('.not-counted').count()).toBe(0);
});
