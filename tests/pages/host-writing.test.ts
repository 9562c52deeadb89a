import { describe, expect, it } from 'vitest';
import { button, field, holdRequest, hostPages, pollsOf } from './host-support.ts';
import { usePages } from './support.ts';

const site = usePages();
const { openHost } = hostPages(site);

describe('the host’s writing', () => {
  it('is kept when two tabs each write a new poll', async () => {
    const room = await site.createRoom();
    const first = await openHost(room);
    const second = await first.context().newPage();
    await second.goto(first.url());
    for (const page of [first, second]) await page.getByRole('button', { name: 'Open text' }).click();
    await field(first, 'Question').fill('From the first');
    await second.locator('.poll-name', { hasText: 'From the first' }).waitFor();
    await field(second, 'Question').fill('From the second');
    await button(second, 'Save').click();
    await button(second, 'Edit').waitFor();
    await first.reload();
    await button(first, 'Save').click();
    await expect.poll(() => pollsOf(room)).toMatchObject([{ title: 'From the second' }, { title: 'From the first' }]);
  });

  it('is kept when it is typed during a slow Save, with its lines and indentation', async () => {
    const room = await site.createRoom();
    const page = await openHost(room);
    await page.getByRole('button', { name: 'Multiple choice' }).click();
    await field(page, 'Question').fill('Which ends?\n  Think.');
    await field(page, 'Option 1').fill('pass');
    await field(page, 'Option 2').fill('for x in xs:');
    const saving = await holdRequest(page, '**/polls');
    await button(page, 'Save').click();
    await saving.sent;
    await field(page, 'Option 2').press('End');
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('    use');
    saving.release();
    await page.getByText('Saved, apart from what you have typed since.').waitFor();
    await page.keyboard.type('(x)\nbye()');
    await button(page, 'Save').click();
    await button(page, 'Edit').waitFor();
    expect(await pollsOf(room)).toMatchObject([
      { options: [{ label: 'pass' }, { label: 'for x in xs:\n    use(x)\nbye()' }] },
    ]);
    expect(await page.locator('.poll-name, .poll-detail > h2').allInnerTexts()).toEqual([
      'Which ends?\n  Think.',
      'Which ends?\n  Think.',
    ]);
  });

  it('is asked about before a board’s items go with its kind, and a countdown of “1e” is refused', async () => {
    const room = await site.createRoom();
    const board = await room.draft({ kind: 'board' });
    await room.send('POST', `/polls/${board.id}/items`, { text: 'Dark mode' });
    const page = await openHost(room);
    await button(page, 'Edit').click();
    await field(page, 'Kind').selectOption({ label: 'Open text' });
    await field(page, 'Countdown in seconds').pressSequentially('1e');
    await button(page, 'Save').click();
    await page.getByText('Enter a whole number').waitFor();
    await field(page, 'Countdown in seconds').fill('10');
    await button(page, 'Save').click();
    await page.getByText('deletes the 1 item on it').waitFor();
    expect((await room.results(board)).total).toBe(1);
    await button(page, 'Delete them and save').click();
    await expect.poll(() => pollsOf(room)).toMatchObject([{ kind: 'text', seconds: 10 }]);
  });
});
