import { expect, it } from 'vitest';
import { findSurge } from '../../web/host/access/surge.ts';
import { optionIds } from '../support/api.ts';
import { minutesAgo } from '../support/earlier.ts';
import { votersIn } from '../support/sockets.ts';
import { doubleClick } from './double-click.ts';
import { button, hostPages } from './host-support.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const { openHost, loseNextReply } = hostPages(site);

it('finds the latest quick stretch of arrivals that the host has not dealt with', () => {
  const step = (seconds, voters, shutOut = 0) => ({ at: seconds * 1000, voters, shutOut });
  const unseen = { at: 0, voters: 0 };
  expect(findSurge([step(10, 30), step(70, 30), step(130, 30)], unseen)).toBeUndefined();
  const hall = [step(10, 30), step(20, 30), step(60, 5)];
  expect(findSurge(hall, unseen)).toEqual({ at: 10_000, voters: 65 });
  expect(findSurge([...hall, step(600, 3000)], unseen)).toEqual({ at: 600_000, voters: 3000 });
  expect(findSurge([step(600, 3000, 3000)], unseen)).toBeUndefined();
  expect(findSurge(hall, step(60, 5))).toBeUndefined();
  expect(findSurge([step(60, 505)], step(60, 5)), 'more in the dismissed step').toEqual({ at: 60_000, voters: 500 });
});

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
  await doubleClick(button(host, 'Shut out and lock'));
  await host.getByText('60 voters shut out. The door is locked.').waitFor();
  await host.getByText('Voters shut out by the host and taken out of the count: 59.').waitFor();
  await phone.getByText('The host has shut out everyone who joined around the time you did.').waitFor();
  expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 0 });
});
