import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { connect, displayIn, hostIn, voterIn } from '../support/sockets.ts';

const server = useApp();
const voter = 'sixteen-or-more-characters';

describe('joining', () => {
  it('forgives letter case, spaces and dashes in the code', async () => {
    const { code } = await createRoom(server.url);
    expect(code).toMatch(/^[^01OIL]{6}$/);
    for (const room of [
      code.toLowerCase(),
      ` ${code.slice(0, 3)}-${code.slice(3)} `,
      [...code].join(' '),
      [...code].join('–'),
    ]) {
      expect((await connect(server.url, { room, voter })).snapshot.room.code).toBe(code);
    }
  });

  it('is refused with a code that says why', async () => {
    const [{ code, hostKey, displayKey }, other] = [await createRoom(server.url), await createRoom(server.url)];
    const cases = [
      [{}, 'invalid'],
      [{ room: code }, 'invalid'],
      [{ room: { $ne: null }, voter }, 'invalid'],
      [{ room: code, voter: { $ne: null } }, 'invalid'],
      [{ room: code, voter: 'x'.repeat(15) }, 'invalid'],
      [{ room: code, voter: 'x'.repeat(129) }, 'invalid'],
      [{ room: code, voter, hostKey }, 'invalid'],
      [{ room: 'ZZZZZZ', voter }, 'not_found'],
      [{ room: 'no', voter }, 'not_found'],
      [{ room: code, hostKey: displayKey }, 'forbidden'],
      [{ room: code, displayKey: hostKey }, 'forbidden'],
      [{ room: code, hostKey: other.hostKey }, 'forbidden'],
      [{ room: code, displayKey: other.displayKey }, 'forbidden'],
    ];
    const refusals = await Promise.all(cases.map(([auth]) => connect(server.url, auth).catch((error) => error)));
    expect(refusals.map((refusal) => refusal.code)).toEqual(cases.map(([, expected]) => expected));
  });
});

describe('a snapshot', () => {
  it('holds the open polls and the ten last closed, and all for a host', async () => {
    const room = await createRoom(server.url);
    const first = await voterIn(room);
    const closed = [];
    for (let count = 0; count < 12; count++) {
      const poll = await room.open();
      if (count === 0) await first.vote(poll, [optionIds(poll)[0]]);
      closed.push((await room.act(poll, 'close')).id);
    }
    const open = [(await room.open()).id, (await room.open()).id];
    const draft = await room.draft();
    const ids = (screen) => screen.snapshot.polls.map((poll) => poll.id);

    const again = await voterIn(room, first.secret);
    expect(ids(again)).toEqual([...closed.slice(2), ...open]);
    expect(ids(await displayIn(room))).toEqual(ids(again));
    expect(ids(await hostIn(room))).toEqual([...closed, ...open, draft.id]);
    expect(again.snapshot).toMatchObject({ room: { current: open[1] }, ballots: [] });

    // Going back to an old poll brings it to the phones, each with its own ballot.
    await room.send('PATCH', '', { current: closed[0] });
    await expect.poll(() => again.all('ballot')).toMatchObject([{ poll: closed[0], seq: 1 }]);
    expect(again.results({ id: closed[0] })).toMatchObject({ voters: 1 });
  });

  it('holds every vote acknowledged before the socket connected', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    for (let voters = 0; voters < 5; voters++) {
      const next = await voterIn(room);
      expect(next.snapshot.results[0].voters).toBe(voters);
      await next.vote(poll, [optionIds(poll)[0]]);
    }
  });

  it('holds no key', async () => {
    const room = await createRoom(server.url);
    for (const screen of [await voterIn(room), await displayIn(room), await hostIn(room)]) {
      expect(JSON.stringify(screen.snapshot)).not.toMatch(/key|hash|salt|nonce/i);
    }
  });
});
