import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, hostIn, voterIn } from '../support/sockets.ts';

const server = useApp();

// Who has counts while open, once closed, and once revealed too.
const SETTINGS = [
  ['live', 'voted idle display', 'voted idle display', 'voted idle display'],
  ['after-vote', 'voted', 'voted idle display', 'voted idle display'],
  ['after-close', '', 'voted idle display', 'voted idle display'],
  ['host', '', '', 'voted idle display'],
];

describe('promise 5: a screen never receives what it may not see', () => {
  it.each(SETTINGS)('with results set to %s, neither in events nor in a fresh snapshot', async (results, ...stages) => {
    const room = await createRoom(server.url);
    const poll = await room.open({ results });
    const [tea] = optionIds(poll);
    const screens = {
      voted: await voterIn(room),
      idle: await voterIn(room),
      display: await displayIn(room),
      host: await hostIn(room),
    };
    const steps = [
      () => screens.voted.vote(poll, [tea]),
      () => room.act(poll, 'close'),
      () => room.act(poll, 'reveal'),
    ];

    for (const [stage, step] of steps.entries()) {
      await step();
      const shown = await room.results(poll);
      expect(shown.counts[tea]).toBe(1);
      const hidden = { poll: poll.id, version: shown.version, voters: 1 };
      for (const [name, screen] of Object.entries(screens)) {
        const allowed = name === 'host' || stages[stage].includes(name);
        await expect.poll(() => screen.results(poll)).toEqual(allowed ? shown : hidden);
        const again = await ({ display: displayIn, host: hostIn }[name] ?? voterIn)(room, screen.secret);
        expect(again.snapshot.results).toEqual([allowed ? shown : hidden]);
        if (!allowed) expect(JSON.stringify(screen.heard)).not.toContain('counts');
      }
    }
  });

  it('when a voter retracts without having voted', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ results: 'after-vote' });
    const [peeker, voter] = [await voterIn(room), await voterIn(room)];
    expect(await peeker.vote(poll, null)).toMatchObject({ ok: true });
    await voter.vote(poll, [optionIds(poll)[0]]);
    await expect.poll(() => peeker.results(poll).voters).toBe(1);
    expect(JSON.stringify([peeker.heard, (await voterIn(room, peeker.secret)).heard])).not.toContain('counts');
  });

  it('when the host hides results in mid-poll, or reopens a poll that shows them after the close', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    const [voter, idle] = [await voterIn(room), await voterIn(room)];
    await voter.vote(poll, [optionIds(poll)[0]]);
    const sees = async (screen, version) => {
      await expect.poll(() => screen.results(poll).version).toBe(version);
      return 'counts' in screen.results(poll);
    };
    expect(await sees(idle, (await room.send('PATCH', `/polls/${poll.id}`, { results: 'after-vote' })).version)).toBe(
      false,
    );
    const { version } = await room.results(poll);
    await expect.poll(() => sees(voter, version)).toBe(true);
    expect(await sees(idle, (await room.act(poll, 'close')).version)).toBe(true);
    expect(await sees(idle, (await room.act(poll, 'reopen')).version)).toBe(false);
  });

  it('of a draft, or of another room', async () => {
    const [room, other] = [await createRoom(server.url), await createRoom(server.url)];
    const [voter, display, host] = [await voterIn(room), await displayIn(room), await hostIn(room)];
    const draft = await room.draft({ title: 'A secret' });
    await room.send('PATCH', `/polls/${draft.id}`, { title: 'A secret, reworded' });
    await other.open({ title: 'A secret of others' });
    await expect.poll(() => host.poll(draft)?.title).toBe('A secret, reworded');
    const late = await voterIn(room);
    await room.send('DELETE', `/polls/${draft.id}`);
    const poll = await room.open();

    for (const screen of [voter, display, late]) {
      await expect.poll(() => screen.poll(poll)?.status).toBe('open');
      expect(JSON.stringify(screen.heard)).not.toMatch(new RegExp(`secret|${draft.id}`));
    }
    expect(host.all('removed')).toEqual([{ poll: draft.id }]);
  });
});
