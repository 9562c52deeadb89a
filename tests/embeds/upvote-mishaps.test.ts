import { expect, it } from 'vitest';
import { hostApiOf } from '../identity/support.ts';
import { button, sees } from '../pages/audience.ts';
import { doubleClick } from '../pages/double-click.ts';
import { PHONE, usePages } from '../pages/support.ts';
import { serveSite } from '../support/other-site.ts';

const site = usePages();

it('an upvote counts once after a double tap and a lost reply, and explains another device and a hidden item', async () => {
  const room = await site.createRoom({ identity: 'invite' });
  const host = hostApiOf(room);
  const [{ token }] = await host.createInvites({ count: 1 });
  const board = await room.open({ kind: 'board' });
  const item = await host.addItem(board, { key: 'cake', text: 'Cake' });
  const address = await serveSite({
    '/': `<!doctype html><meta name="viewport" content="width=device-width">
      <script type="module" src="${site.url}/embed.js"></script>
      <tallyroom-upvote room="${room.code}" poll="${board.id}" item-key="cake" invite="${token}"></tallyroom-upvote>`,
  });
  const phone = await site.open('about:blank', PHONE);
  let acknowledgements = 0;
  await phone.routeWebSocket(/socket\.io/, (toPage) =>
    toPage.connectToServer().onMessage((message) => {
      const lost = String(message).includes('"ok":true,"ballot"') && acknowledgements++ === 0;
      return lost ? toPage.close() : toPage.send(message);
    }),
  );
  await phone.goto(address);
  await doubleClick(button(phone, 'Upvote: Cake 0').or(button(phone, 'Upvote: Cake 1')), 300, 'finger');
  await expect.poll(() => acknowledgements).toBe(2);
  await phone.getByRole('button', { name: 'Upvote: Cake 1', pressed: true }).waitFor();
  expect(await room.results(board)).toMatchObject({ voters: 1, items: [{ votes: 1 }] });

  const laptop = await site.open(address);
  await laptop.getByTitle('You voted on another device').click({ force: true });
  await sees(laptop, 'You voted on another device');
  await host.updateItem(board, item, { state: 'hidden' });
  await phone.getByTitle('cannot be upvoted').waitFor();
});
