import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { scrape } from '../support/metrics.ts';
import { connect, displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();

async function openPoll(fields?: object) {
  const room = await createRoom(server.url);
  const poll = await room.open(fields);
  const [tea, coffee, water] = optionIds(poll);
  return { room, poll, tea, coffee, water, voter: await voterIn(room) };
}

describe('a vote', () => {
  it('is acknowledged with its ballot, and reaches the voter, the display and the host', async () => {
    const { room, poll, tea, coffee, water, voter } = await openPoll();
    const screens = [voter, await displayIn(room), await hostIn(room)];
    expect(await voter.vote(poll, [tea])).toEqual({ ok: true, ballot: { poll: poll.id, answer: [tea], seq: 1 } });
    for (const screen of screens) {
      await expect
        .poll(() => screen.results(poll))
        .toMatchObject({ voters: 1, counts: { [tea]: 1, [coffee]: 0, [water]: 0 } });
    }
  });

  it('moves from the old choice to the new in one step', async () => {
    const { room, poll, tea, coffee, water, voter } = await openPoll();
    await voter.vote(poll, [tea]);
    const before = await room.results(poll);
    await voter.vote(poll, [coffee]);
    expect(await room.results(poll)).toMatchObject({
      version: before.version + 1,
      voters: 1,
      counts: { [tea]: 0, [coffee]: 1, [water]: 0 },
    });
  });

  it('counts two voters who tick three options each as two', async () => {
    const { room, poll, tea, coffee, water } = await openPoll({ maxChoices: 3 });
    for (const voter of await votersIn(room, 2)) await voter.vote(poll, [tea, coffee, water]);
    expect(await room.results(poll)).toMatchObject({ voters: 2, counts: { [tea]: 2, [coffee]: 2, [water]: 2 } });
  });

  it('stays retracted when a late retry of it arrives', async () => {
    const { room, poll, tea, voter } = await openPoll();
    await voter.vote(poll, [tea], { seq: 1 });
    await voter.vote(poll, null, { seq: 2 });
    const retracted = { poll: poll.id, answer: null, seq: 2 };
    expect(await voter.vote(poll, [tea], { seq: 1 })).toMatchObject({
      ok: false,
      code: 'superseded',
      ballot: retracted,
    });
    expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 0, voters: 0, retracted: 1 });
    expect((await voterIn(room, voter.secret)).snapshot.ballots).toEqual([retracted]);
  });

  it('can be repeated in another order, also after the close, and changes nothing', async () => {
    const { room, poll, tea, coffee, voter } = await openPoll({ maxChoices: 2 });
    const first = await voter.vote(poll, [coffee, tea], { seq: 5 });
    const { version } = await room.act(poll, 'close');
    expect(await voter.vote(poll, [tea, coffee], { seq: 5 })).toEqual(first);
    expect(await voter.vote(poll, [tea], { seq: 5 })).toMatchObject({ code: 'superseded', ballot: first.ballot });
    expect(await voter.vote(poll, [tea], { seq: 6 })).toMatchObject({ ok: false, code: 'poll_closed' });
    expect((await room.results(poll)).version).toBe(version);
  });

  it('is final when changes are not allowed, but takes a new seq for the same answer', async () => {
    const { room, poll, tea, coffee, voter } = await openPoll({ allowChange: false });
    await voter.vote(poll, [tea]);
    const stored = { poll: poll.id, answer: [tea], seq: 1 };
    expect(await voter.vote(poll, [coffee])).toMatchObject({ code: 'already_voted', ballot: stored });
    expect(await voter.vote(poll, null)).toMatchObject({ code: 'already_voted', ballot: stored });
    expect(await voter.vote(poll, [tea], { seq: 9 })).toEqual({ ok: true, ballot: { ...stored, seq: 9 } });
    expect((await voterIn(room, voter.secret)).snapshot.ballots).toEqual([{ ...stored, seq: 9 }]);
  });

  it('keeps the largest safe seq exactly', async () => {
    const { room, poll, tea, voter } = await openPoll();
    await voter.vote(poll, [tea], { seq: Number.MAX_SAFE_INTEGER });
    expect((await voterIn(room, voter.secret)).snapshot.ballots[0].seq).toBe(Number.MAX_SAFE_INTEGER);
  });

  it("reaches the voter's other tab", async () => {
    const { room, poll, tea, voter } = await openPoll();
    const [tab, stranger] = [await voterIn(room, voter.secret), await voterIn(room)];
    const { ballot } = await voter.vote(poll, [tea]);
    await expect.poll(() => tab.all('ballot')).toEqual([ballot]);
    await expect.poll(() => stranger.results(poll).voters).toBe(1);
    expect(stranger.all('ballot')).toEqual([]);
  });

  it('is refused on a draft, and from a host or a display', async () => {
    const { room, poll, tea, voter } = await openPoll();
    const draft = await room.draft();
    expect(await voter.vote(draft, [draft.options[0].id])).toMatchObject({ code: 'poll_closed' });
    for (const screen of [await hostIn(room), await displayIn(room)]) {
      expect(await screen.vote(poll, [tea])).toMatchObject({ code: 'forbidden' });
    }
  });

  it('works by HTTP polling', async () => {
    const { room, poll, tea } = await openPoll();
    const voter = await connect(room.url, { room: room.code, voter: 'a'.repeat(16) }, { transports: ['polling'] });
    expect(await voter.vote(poll, [tea])).toMatchObject({ ok: true });
    await expect.poll(() => voter.results(poll).voters).toBe(1);
  });
});

describe('bad input on the socket', () => {
  it('gets its code, changes nothing, and spares the good votes sent with it', async () => {
    const { room, poll, tea, coffee, water, voter } = await openPoll({ maxChoices: 2 });
    const elsewhere = await (await createRoom(server.url)).open();
    const good = { poll: poll.id, answer: [tea], seq: 1 };
    const invalid = [
      ...[null, 'vote', 7, [], {}],
      ...[{ $ne: null }, 7, '', 'a:b', [poll.id]].map((id) => ({ ...good, poll: id })),
      ...[0, -1, 1.5, '1', 2 ** 53, null, { $gt: 0 }].map((seq) => ({ ...good, seq })),
      ...[undefined, [], tea, true, { $ne: null }, [{ $ne: null }], [[tea]], ['__proto__'], ['nope'], [tea, tea]].map(
        (answer) => ({ ...good, answer }),
      ),
      { ...good, answer: [tea, coffee, water] },
      { ...good, answer: [elsewhere.options[0].id] },
      { ...good, answer: Buffer.from(tea) },
      { ...good, item: 'anything' },
    ];
    const missing = [
      { ...good, poll: 'nope' },
      { poll: elsewhere.id, answer: [elsewhere.options[0].id], seq: 1 },
    ];
    const others = await votersIn(room, 3);
    const [refusals, absences, accepted] = await Promise.all([
      Promise.all(invalid.map((payload) => voter.send('vote', payload))),
      Promise.all(missing.map((payload) => voter.send('vote', payload))),
      Promise.all(others.map((other) => other.vote(poll, [coffee]))),
    ]);
    expect(refusals.map((reply) => reply.code)).toEqual(invalid.map(() => 'invalid'));
    expect(absences.map((reply) => reply.code)).toEqual(['not_found', 'not_found']);
    expect(accepted.map((reply) => reply.ok)).toEqual([true, true, true]);
    expect(await room.results(poll)).toMatchObject({ voters: 3, counts: { [tea]: 0, [coffee]: 3 } });
    expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 3, retracted: 0 });
  });

  it('for a poll that the room lacks starts no transaction', async () => {
    const { voter } = await openPoll();
    const transactions = async () => (await scrape(server.url)).batch_size_count;
    const before = await transactions();
    expect(before).toBeTypeOf('number');
    expect(await voter.vote({ id: 'made-up' }, null)).toMatchObject({ code: 'not_found' });
    expect(await transactions()).toBe(before);
  });

  it('without an acknowledgement callback is answered by an event, and not counted', async () => {
    const { room, poll, tea, voter } = await openPoll();
    voter.socket.emit('vote', { poll: poll.id, answer: [tea], seq: 1 });
    await expect.poll(() => voter.all('refused')).toMatchObject([{ event: 'vote', code: 'invalid' }]);
    expect((await room.audit(poll)).ballots).toBe(0);
  });

  it('under an unknown or special event name is refused, and the socket lives on', async () => {
    const { poll, tea, voter } = await openPoll();
    for (const event of ['error', 'constructor', '__proto__', 'close']) {
      expect(await voter.send(event, {})).toMatchObject({ ok: false, code: 'invalid' });
    }
    expect(await voter.socket.emitWithAck('vote')).toMatchObject({ ok: false, code: 'invalid' });
    expect(await voter.vote(poll, [tea])).toMatchObject({ ok: true });
  });
});
