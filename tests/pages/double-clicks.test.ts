import { describe, expect, it } from 'vitest';
import { doubleClick } from './double-click.ts';
import { button, field, hostPages, pollsOf } from './host-support.ts';
import { PHONE, usePages } from './support.ts';

const site = usePages();
const { openHost, voterIn } = hostPages(site);

describe('a double click', () => {
  it('takes one step of the talk, while a later click and the keyboard take more', async () => {
    const room = await site.createRoom();
    for (const title of 'AB') await room.draft({ title });
    const page = await openHost(room);
    const statuses = async () => (await room.send('GET', '/polls')).polls.map(({ status }) => status).join();
    const next = (name) => page.locator('.remote[aria-busy=false]').getByRole('button', { name: `Next: ${name}` });

    await doubleClick(next('Open voting'), 450);
    await next('Close voting').waitFor();
    expect(await statuses()).toBe('open,draft');
    await next('Close voting').click();
    await next('Open voting').press('Enter');
    await expect.poll(statuses).toBe('closed,open');
  });

  it('neither presses what a dialog puts under the pointer, nor what a closed one uncovers', async () => {
    const room = await site.createRoom();
    await room.draft();
    const page = await openHost(room);
    await button(page, 'Delete').waitFor();
    await page.evaluate(
      `window.pressed = []; document.getElementById('app').onclick = (event) => { pressed.push(event.target.textContent) }`,
    );
    await doubleClick(button(page, 'Delete'), 120);
    await doubleClick(button(page, 'Cancel'), 450);
    expect(await page.evaluate('pressed')).toEqual(['Delete', 'Cancel']);
  });

  it('on a Save that is refused leaves no stray draft or round', async () => {
    const room = await site.createRoom();
    const poll = await room.open();
    await (await voterIn(room)).vote(poll, [poll.options[0].id]);
    const page = await openHost(room, { viewport: { width: 1280, height: 800 } });
    await button(page, 'Edit').click();
    await button(page, 'Add option').click();
    await field(page, 'Option 4').fill('Juice');
    await doubleClick(button(page, 'Save'), 450);
    await button(page, 'Save as a new draft').click({ trial: true });
    expect(await pollsOf(room)).toHaveLength(1);
    expect(await field(page, 'Option 4').inputValue()).toBe('Juice');
  });

  it('locks the door and leaves it locked', async () => {
    const room = await site.createRoom();
    const page = await openHost(room);
    await page.getByRole('button', { name: 'Share' }).click();
    await doubleClick(button(page, 'Lock the door'), 450);
    await button(page, 'Unlock the door').click({ trial: true });
    expect(await room.send('GET', '')).toMatchObject({ locked: true });
  });

  it('ranks one option when it is a double tap, and a quick tap on another ranks that too', async () => {
    const room = await site.createRoom();
    await room.open({ kind: 'ranking', options: ['Ash', 'Birch', 'Cedar'] });
    const phone = await site.voter(room, PHONE);
    const ranked = () => phone.locator('.pick[aria-pressed=true] bdi').allInnerTexts();
    await doubleClick(phone.getByRole('button', { name: 'Birch' }), 200, 'finger');
    const cedar = await phone.getByRole('button', { name: 'Cedar' }).boundingBox();
    await phone.touchscreen.tap(cedar.x + 60, cedar.y + cedar.height / 2);
    await expect.poll(ranked).toEqual(['Birch', 'Cedar']);
  });
});
