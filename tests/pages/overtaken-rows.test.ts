import { expect, it } from 'vitest';
import { voterIn } from '../support/sockets.ts';
import { usePages } from './support.ts';

const site = usePages();

it("keeps a question on a phone's board when others overtake it, but not once the host hides it", async () => {
  const room = await site.createRoom();
  const board = await room.open({ kind: 'board' });
  const items = [];
  for (let number = 1; number <= 27; number++) {
    items.push(await room.send('POST', `/polls/${board.id}/items`, { text: `Question ${number}` }));
  }
  const [phone, other] = await Promise.all([site.voter(room), voterIn(room)]);
  const rows = phone.locator('.item-list > li');
  await rows.last().getByText('Question 25', { exact: true }).waitFor();

  for (const index of [26, 25, 0]) await other.vote(board, true, { item: items[index].id });
  await expect.poll(() => rows.first().getByRole('button').innerText()).toMatch(/\s1$/);
  await room.send('PATCH', `/polls/${board.id}/items/${items[1].id}`, { state: 'hidden' });

  await rows.nth(1).getByText('No longer in this list').waitFor();
  expect(await rows.locator('.item-text').allInnerTexts()).toEqual(
    items.slice(0, 25).flatMap(({ text }, index) => (index === 1 ? [] : text)),
  );
});
