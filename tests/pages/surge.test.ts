import { expect, it } from 'vitest';
import { optionIds } from '../support/api.ts';
import { minutesAgo } from '../support/earlier.ts';
import { votersIn } from '../support/sockets.ts';
import { doubleClick } from './double-click.ts';
import { button, hostPages } from './host-support.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const { openHost, loseNextReply } = hostPages(site);

it('tells the host of a surge, and shuts it out once although the reply is lost', async () => {
  const room = await site.createRoom();
  const poll = await room.open();
  await minutesAgo(10, () => votersIn(room, 50));
  const host = await openHost(room);
  await host.getByText('50 new voters').waitFor();
  await button(host, 'Dismiss').click();
  await host.getByText('50 new voters').waitFor({ state: 'detached' });

  const phone = await minutesAgo(1, async () => {
    const [page, fakes] = await Promise.all([site.voter(room), votersIn(room, 59)]);
    await Promise.all(fakes.map((fake) => fake.vote(poll, [optionIds(poll)[1]])));
    await page.getByRole('heading', { name: poll.title }).waitFor();
    return page;
  });
  await host.getByText('60 new voters').waitFor();
  await button(host, 'Review').click();
  await host.getByRole('radio').last().check();
  await host.getByText('This shuts out 60 voters').waitFor();
  expect(await accessibilityFaults(host)).toEqual([]);

  await loseNextReply(host, '**/shut-out');
  await doubleClick(button(host, 'Shut out'));
  await host.getByText('60 voters shut out. The door is locked.').waitFor();
  await host.getByText('Voters shut out by the host and taken out of the count: 59.').waitFor();
  await phone.getByText('The host has shut out everyone who joined around the time you did.').waitFor();
  expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 0 });
});
