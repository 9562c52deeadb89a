import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { SECRET, sign } from '../identity/support.ts';
import { button, COUNTED, sees } from '../pages/audience.ts';
import { doubleClick } from '../pages/double-click.ts';
import { PHONE, usePages } from '../pages/support.ts';
import { optionIds } from '../support/api.ts';
import { serveSite } from '../support/other-site.ts';

const site = usePages();
const SIGNED_OUT = 'You are signed out';
const script = () => `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
  <script type="module" src="${site.url}/embed.js"></script>`;

/** A site that tells its embeds nothing when its user changes. */
async function club() {
  const room = await site.createRoom({ identity: 'jwt', jwt: { secret: SECRET } });
  const board = await room.open({ kind: 'board' });
  await room.send('POST', `/polls/${board.id}/items`, { key: 'cake', text: 'Cake' });
  const poll = await room.open();
  const tags = `<tallyroom-poll room="${room.code}" jwt-url="/token"></tallyroom-poll>
    <tallyroom-upvote room="${room.code}" poll="${board.id}" item-key="cake" jwt-url="/token"></tallyroom-upvote>`;
  const files: Record<string, string> = { '/': `${script()}<button>Account</button><main>${tags}</main>` };
  const address = await serveSite(files);
  const page = await site.open('about:blank', PHONE);

  async function signIn(user: string | null) {
    if (user) files['/token'] = await sign(room, { sub: user });
    else delete files['/token'];
  }
  return { room, poll, board, page, address, tags, signIn };
}

const chosen = (page: Page) => page.locator('[aria-pressed=true]').count();
/** From now on the embeds learn of another user only when they have a reason of their own to ask. */
const hidePage = (page: Page) => page.evaluate(`void Object.defineProperty(document, 'hidden', { value: true })`);

describe('on a site that changes its user without a page load', () => {
  it('the embeds follow each signing in and out, and each user has their own ballot', async () => {
    const { room, poll, board, page, address, signIn } = await club();
    const switchTo = (user: string | null) => signIn(user).then(() => button(page, 'Account').press('Enter'));
    await page.goto(address);
    await sees(page, SIGNED_OUT);
    await page.getByTitle(SIGNED_OUT).waitFor();

    await switchTo('ada');
    await button(page, 'Tea').click();
    await doubleClick(button(page, 'Upvote: Cake'), 450, 'finger');
    await sees(page, COUNTED);
    await button(page, 'Upvote: Cake 1').waitFor();
    expect(await chosen(page)).toBe(2);

    await switchTo(null);
    await sees(page, SIGNED_OUT);
    expect(await chosen(page)).toBe(0);
    await switchTo('bob');
    await button(page, 'Upvote: Cake 1').waitFor();
    expect(await chosen(page)).toBe(0);
    await button(page, 'Coffee').click();
    await doubleClick(button(page, 'Upvote: Cake'), 120);
    const [tea, coffee] = optionIds(poll);
    await expect.poll(() => room.results(poll)).toMatchObject({ voters: 2, counts: { [tea]: 1, [coffee]: 1 } });
    await expect.poll(() => room.results(board)).toMatchObject({ voters: 2 });

    await switchTo('ada');
    await page.getByRole('button', { name: 'Tea', pressed: true }).waitFor();
  });

  it('a tap that comes before the embeds have noticed counts for the new user, and takes nothing back', async () => {
    const { room, poll, board, page, address, signIn } = await club();
    await signIn('ada');
    await page.goto(address);
    await button(page, 'Tea').click();
    await button(page, 'Upvote: Cake').click();
    await button(page, 'Upvote: Cake 1').waitFor();
    await hidePage(page);

    await signIn('bob');
    await button(page, 'Upvote: Cake').press('Enter');
    await page.getByRole('button', { name: 'Upvote: Cake 1', pressed: false }).waitFor();
    await signIn('cy');
    await button(page, 'Coffee').click();
    await expect.poll(() => room.results(poll)).toMatchObject({ voters: 2 });
    await signIn('bob');
    await button(page, 'Water').click();
    await expect.poll(async () => Object.values((await room.results(poll)).counts)).toEqual([1, 1, 1]);
    expect(await room.results(board)).toMatchObject({ voters: 1 });
  });

  it('embeds that are rendered anew never show the last user’s answers', async () => {
    const { page, address, tags, signIn } = await club();
    await signIn('ada');
    await page.goto(address);
    await button(page, 'Tea').click();
    await sees(page, COUNTED);
    await hidePage(page);

    await signIn('bob');
    await page.locator('main').evaluate((main, html) => {
      main.innerHTML = html;
      const root = main.firstElementChild.shadowRoot;
      const note = () => root.querySelector('[aria-pressed=true]') && main.toggleAttribute('data-leaked', true);
      new MutationObserver(note).observe(root, { subtree: true, childList: true, attributes: true });
    }, tags);
    await button(page, 'Tea').waitFor();
    expect(await page.locator('[data-leaked]').count()).toBe(0);
  });
});

it.each(['embed', 'poll'])(
  'an embed says so in the page’s language when its %s script does not arrive',
  async (chunk) => {
    const page = await site.open('about:blank', PHONE);
    await page.route(`**/assets/${chunk}-*.js`, (route) => route.abort());
    await page.goto(await serveSite({ '/': `${script()}<tallyroom-poll lang="de" room="K7M2QX"></tallyroom-poll>` }));
    await sees(page, 'Die Abstimmung konnte nicht geladen werden.');
  },
);
