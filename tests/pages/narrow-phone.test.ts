import { expect, it } from 'vitest';
import { button, positions } from './audience.ts';
import { usePages } from './support.ts';

const site = usePages();

it('fits the status beside its button at 320 px, in every language', async () => {
  const room = await site.createRoom();
  await room.open({ title: 'One' });
  await room.open({ title: 'Several', maxChoices: 2 });
  const check = async (locale: string) => {
    const phone = await site.voter(room, { locale, viewport: { width: 320, height: 640 } });
    const fits = async () => {
      await phone.locator('.outcome[data-status=counted]').waitFor();
      const cut = await phone
        .locator('.ballot-bar, .ballot-bar > *, .outcome span')
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
        );
      expect(cut, locale).toEqual([]);
      expect((await positions(phone.locator('.ballot-bar')))[0].height, locale).toBeLessThanOrEqual(61);
    };
    await button(phone, 'Tea').press('Enter');
    await phone.locator('.ballot-bar .primary').press('Enter');
    await fits();
    await phone.getByRole('navigation').getByText('One').press('Enter');
    await phone.getByRole('heading', { name: 'One' }).waitFor();
    await button(phone, 'Tea').press('Enter');
    await fits();
  };
  await Promise.all(['en', 'es', 'fr', 'de', 'pt', 'ja', 'zh', 'ar'].map(check));
});
