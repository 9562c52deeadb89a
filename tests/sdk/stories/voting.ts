import { expect, it, onTestFinished, vi } from 'vitest';
import { ballotOf, createVoterClient, memoryStorage } from '../../../client-sdk/src/index.ts';
import { startProxy } from '../proxy.ts';
import { closing, eventually, LUNCH } from '../stage.ts';

export function votingStories({ openRoom }) {
  /** A voter who has joined, and then lost the network. */
  async function offlineVoter(room, options = {}) {
    const proxy = await startProxy(room.port);
    const voter = await room.join(options, proxy.url);
    proxy.goOffline();
    await eventually(voter, ({ status }) => status).toBe('reconnecting');
    return { proxy, voter };
  }

  it('is sending, then counted, and can be changed and retracted', async () => {
    const { poll, answers, join, counts } = await openRoom();
    const { vote, retract, getState } = await join();
    const cast = vote(poll, answers[0]);
    expect(ballotOf(getState(), poll)).toMatchObject({ status: 'sending', answer: answers[0], stored: null });
    const stored = await cast;
    expect(ballotOf(getState(), poll)).toMatchObject({ status: 'counted', stored });
    await vote(poll.id, answers[1]);
    await eventually({ getState }, ({ results }) => results[poll.id].counts[answers[1][0]]).toBe(1);
    expect(await retract(poll)).toMatchObject({ poll: poll.id, answer: null });
    expect(await counts()).toEqual([0, 0, 0]);
  });

  it('is refused with the reason, and shows the ballot that stands', async () => {
    const { poll, answers, join } = await openRoom({ ...LUNCH, allowChange: false });
    const voter = await join();
    const [first, second] = [voter.vote(poll, answers[0]), voter.vote(poll, answers[1])];
    const refusal = { name: 'TallyroomError', code: 'already_voted', temporary: false, ballot: { answer: answers[0] } };
    await expect(second).rejects.toMatchObject(refusal);
    expect(await first).toMatchObject({ answer: answers[0] });
    expect(ballotOf(voter.getState(), poll)).toMatchObject({ status: 'refused', answer: answers[0], error: refusal });
  });

  it('is refused if JSON would make a retraction of it, or if it would break the connection', async () => {
    const { poll, join } = await openRoom({ kind: 'scale', title: 'Stars' });
    const voter = await join();
    await voter.vote(poll, 3);
    for (const answer of [Number.NaN, undefined, 'x'.repeat(2_000_000)]) {
      await expect(voter.vote(poll, answer)).rejects.toMatchObject({ code: 'invalid' });
    }
    expect(ballotOf(voter.getState(), poll)).toMatchObject({ status: 'counted', answer: 3 });
  });

  it('outlives a reload while it waits, and leaves storage once counted', async () => {
    const room = await openRoom();
    const storage = memoryStorage();
    const { voter } = await offlineVoter(room, { storage });
    const cast = voter.vote(room.poll, room.answers[1]);
    voter.close();
    await expect(cast).rejects.toMatchObject({ code: 'closed' });

    const reloaded = closing(createVoterClient(room.url, room.code, { storage }));
    expect(ballotOf(reloaded.getState(), room.poll)).toMatchObject({ status: 'waiting', answer: room.answers[1] });
    await eventually(reloaded, (state) => ballotOf(state, room.poll).status).toBe('counted');
    expect(await room.counts()).toEqual([0, 1, 0]);
    expect(closing(createVoterClient(room.url, room.code, { storage })).getState().ballots).toEqual({});
  });

  it('replaces a waiting one, whose promise settles with it', async () => {
    const room = await openRoom();
    const { proxy, voter } = await offlineVoter(room);
    const taps = room.answers.map((answer) => voter.vote(room.poll, answer));
    proxy.goOnline();
    expect((await Promise.all(taps)).map(({ answer }) => answer)).toEqual(Array(3).fill(room.answers[2]));
    expect(await room.counts()).toEqual([0, 0, 1]);
  });

  it('counts once when its acknowledgement is lost, and is confirmed even after the poll has closed', async () => {
    const { poll, answers, join, counts, host, port } = await openRoom();
    const proxy = await startProxy(port);
    const voter = await join({}, proxy.url);
    proxy.loseReplies();
    const cast = voter.vote(poll, answers[0]);
    await expect.poll(counts).toEqual([1, 0, 0]);
    await host.closePoll(poll);
    proxy.cut();
    expect(await cast).toMatchObject({ answer: answers[0] });
    expect(await host.auditPoll(poll)).toMatchObject({ ok: true, ballots: 1 });
  });

  it('that waited in one tab does not undo a later choice in another', async () => {
    const room = await openRoom();
    const storage = memoryStorage();
    const other = await room.join({ storage });
    const { proxy, voter } = await offlineVoter(room, { storage });
    const held = voter.vote(room.poll, room.answers[0]);
    await other.vote(room.poll, room.answers[1]);
    proxy.goOnline();
    await expect(held).rejects.toMatchObject({ code: 'superseded', ballot: { answer: room.answers[1] } });
    expect(ballotOf(voter.getState(), room.poll).answer).toEqual(room.answers[1]);
    expect(await room.counts()).toEqual([0, 1, 0]);
  });

  it("that waits in one tab is not wiped from storage by another tab's", async () => {
    const room = await openRoom();
    const second = await room.host.openPoll(await room.host.createPoll(LUNCH));
    const storage = memoryStorage();
    const other = await room.join({ storage });
    const { voter } = await offlineVoter(room, { storage });
    voter.vote(room.poll, room.answers[0]).catch(() => {});
    await other.vote(second, [second.options[0].id]);
    voter.close();
    await room.join({ storage });
    await expect.poll(room.counts).toEqual([1, 0, 0]);
  });

  it('that waited in a tab that is gone is sent by another when the network is back', async () => {
    const room = await openRoom();
    const storage = memoryStorage();
    const [staying, leaving] = [await offlineVoter(room, { storage }), await offlineVoter(room, { storage })];
    const earlier = staying.voter.vote(room.poll, room.answers[0]);
    leaving.voter.vote(room.poll, room.answers[1]).catch(() => {});
    leaving.voter.close();
    staying.proxy.goOnline();
    expect(await earlier).toMatchObject({ answer: room.answers[1] });
    expect(await room.counts()).toEqual([0, 1, 0]);
  });

  it("that waits for one voter is not sent as another's on the same storage", async () => {
    const room = await openRoom();
    const storage = memoryStorage();
    const { voter } = await offlineVoter(room, { storage, voter: 'the-first-voters-secret' });
    voter.vote(room.poll, room.answers[0]).catch(() => {});
    expect((await room.join({ storage, voter: 'the-second-voters-secret' })).getState().ballots).toEqual({});
  });

  it('is not locked out by a device whose clock was a year ahead', async () => {
    const { poll, answers, join, counts } = await openRoom();
    const options = { voter: 'one-voter-on-two-devices' };
    const [fast, right] = [await join(options), await join(options)];
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 365 * 86_400_000);
    onTestFinished(() => clock.mockRestore());
    const ahead = fast.vote(poll, answers[0]);
    clock.mockRestore();
    const { seq } = await ahead;
    expect(await right.vote(poll, answers[1])).toMatchObject({ answer: answers[1], seq: seq + 1 });
    expect(await counts()).toEqual([0, 1, 0]);
  });

  it('is refused if the poll came to mean something else while it waited', async () => {
    const room = await openRoom({ kind: 'scale', title: 'How was it?', min: 1, max: 5 });
    const { proxy, voter } = await offlineVoter(room);
    const cast = voter.vote(room.poll.id, 5);
    await room.host.updatePoll(room.poll, { max: 10 });
    proxy.goOnline();
    await expect(cast).rejects.toMatchObject({ temporary: false });
    expect((await room.host.getPoll(room.poll)).results.voters).toBe(0);
  });

  it('works with storage blocked, as the same voter after a reconnect', async () => {
    const room = await openRoom();
    const blocked = () => {
      throw new DOMException('Access denied', 'SecurityError');
    };
    const proxy = await startProxy(room.port);
    const voter = await room.join({ storage: { getItem: blocked, setItem: blocked, removeItem: blocked } }, proxy.url);
    await voter.vote(room.poll, room.answers[0]);
    proxy.cut();
    await voter.vote(room.poll, room.answers[1]);
    expect(await room.counts()).toEqual([0, 1, 0]);
  });
}
