import { ballotOf, createVoterApi, memoryStorage, pollOf } from 'tallyroom-client';
import { describe, expect, it, vi } from 'vitest';
import { checkBallot, checkBallots } from '../../client-sdk/src/formal.ts';
import { sdkVoter } from '../identity/support.ts';
import { useTwoApps } from '../support/cluster.ts';
import { useDirectDb } from '../support/database.ts';
import { useDatabase } from '../support/use-database.ts';
import { verifyFromTheDocs } from './second-verifier.ts';
import { assembly, download, memberIn } from './support.ts';

const cluster = useTwoApps(useDatabase());
const db = useDirectDb(cluster.mongodbUri);
const SCALE = { formal: true, kind: 'scale', named: false };
const ROLL = ['Ada', { label: 'Bob', weight: 2, proxy: 'Ada' }, { label: 'Cy', proxy: 'Ada' }, 'Di'];
const [FOR_BOB, FOR_CY] = [{ for: '2' }, { for: '3' }];
const votedIn = (room, poll) => download(room, poll, 'voted', `Bearer ${room.hostKey}`);

/** Ada is on one process, and the others are on the other. */
async function meeting(roll = ROLL) {
  const room = await assembly(cluster.a, roll);
  const poll = await room.open(SCALE);
  const members = room.invites.map((invite, at) => memberIn(room, invite, undefined, at ? cluster.b : cluster.a));
  return { room, poll, members: await Promise.all(members) };
}

describe('a proxy', () => {
  it('casts a ballot unless its member has, and each is told of the other without the answer', async () => {
    const { room, poll, members } = await meeting();
    const [ada, bob, cy] = members;
    const told = await Promise.all([ada, bob].map((each) => each.send('entitlements', { poll: poll.id })));
    expect(told.map(({ entitlements }) => entitlements)).toEqual([
      [
        { name: 'Ada', weight: 1 },
        { for: '2', name: 'Bob', weight: 2 },
        { for: '3', name: 'Cy', weight: 1 },
      ],
      [{ name: 'Bob', weight: 2, proxy: 'Ada' }],
    ]);

    const forBob = await ada.vote(poll, 4, FOR_BOB);
    expect(forBob).toMatchObject({ ok: true, ballot: { for: '2', answer: 4 }, receipt: { lines: { length: 2 } } });
    await cy.vote(poll, 2);
    const byAda = { poll: poll.id, elsewhere: true, castBy: 'Ada' };
    const byCy = { poll: poll.id, for: '3', elsewhere: true, castBy: 'Cy' };
    await expect.poll(() => [bob.all('ballot'), ada.all('ballot')]).toEqual([[byAda], [byCy]]);
    // The right guess gets the same reply as a wrong one.
    for (const guess of [2, 4]) {
      expect(await bob.vote(poll, guess)).toMatchObject({ code: 'already_voted', reason: 'elsewhere', ballot: byAda });
      expect(await ada.vote(poll, guess, FOR_CY)).toMatchObject({ code: 'already_voted', ballot: byCy });
    }
    expect((await ada.vote(poll, 4, FOR_BOB)).receipt).toEqual(forBob.receipt);
    expect(await ada.vote(poll, 5, FOR_BOB)).toMatchObject({ code: 'already_voted', ballot: { for: '2', answer: 4 } });

    const seenBy = async (index: number, device?: string) =>
      (await memberIn(room, room.invites[index], device)).snapshot.ballots;
    expect(await seenBy(0, ada.device)).toEqual([{ poll: poll.id, for: '2', answer: 4, seq: 1 }, byCy]);
    expect(await seenBy(0)).toEqual([{ poll: poll.id, for: '2', elsewhere: true }, byCy]);
    expect([await seenBy(1, bob.device), await seenBy(1, ada.device)]).toEqual([[byAda], [byAda]]);

    await ada.vote(poll, []);
    await room.act(poll, 'close');
    const voted = await votedIn(room, poll);
    expect(voted.lines.map((line) => JSON.parse(line))).toEqual([
      { name: 'Ada', weight: 1 },
      { name: 'Bob', weight: 2, proxy: 'Ada' },
      { name: 'Cy', weight: 1 },
    ]);
    const { results } = verifyFromTheDocs((await download(room, poll, 'record')).text, [], voted.text);
    expect(results).toMatchObject({ voters: 3, weight: 4, blank: 1, median: 4 });
  });

  it('and its member get one ballot between them when they race, through one process or two', async () => {
    const givers = Array.from({ length: 20 }, (_, index) => ({ label: `Member ${index}`, weight: 2, proxy: 'Ada' }));
    const room = await assembly(cluster.a, ['Ada', ...givers]);
    const poll = await room.open(SCALE);
    const [ada, ...members] = await Promise.all(
      room.invites.map((invite, at) => memberIn(room, invite, undefined, at % 2 ? cluster.b : cluster.a)),
    );
    const races = await Promise.all(
      members.map((member, at) => {
        const votes = [() => member.vote(poll, 1), () => ada.vote(poll, 5, { for: member.snapshot.member })];
        return Promise.all((at % 4 < 2 ? votes : votes.reverse()).map((send) => send()));
      }),
    );
    expect(races.map((race) => race.map(({ code = 'ok' }) => code).sort())).toEqual(
      Array(20).fill(['already_voted', 'ok']),
    );
    await room.act(poll, 'close');
    const won = races.flat().filter(({ ok }) => ok);
    const lines = won.flatMap(({ receipt }) => receipt.lines).sort();
    expect((await download(room, poll, 'record')).lines.slice(1, -2)).toEqual(lines);
    const byProxy = (await votedIn(room, poll)).lines.filter((line) => line.includes('"proxy"'));
    expect(byProxy).toHaveLength(won.filter(({ ballot }) => ballot.for).length);
    expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 20, ballots: 40 });
  });

  it('is whoever held it at the opening, and only in a formal poll', async () => {
    const { room, poll, members } = await meeting();
    const [ada, bob, , di] = members;
    await room.send('PATCH', '/invites/2', { proxy: '4' });
    for (const [who, whose] of [
      [di, '2'],
      [bob, '1'],
      [bob, '3'],
      [ada, '1'],
      [ada, '4'],
      [ada, '99'],
    ]) {
      expect(await who.vote(poll, 1, { for: whose })).toMatchObject({ code: 'forbidden', reason: 'not_proxy' });
    }
    expect(await ada.vote(poll, 1, FOR_BOB)).toMatchObject({ ok: true });
    expect(await ada.vote(await room.open({ kind: 'scale' }), 1, FOR_CY)).toMatchObject({
      code: 'invalid',
      field: 'for',
    });
  });

  it("outlasts a new link and its member's revocation, and a revoked holder leaves the ballots to their members", async () => {
    const { room, poll, members } = await meeting();
    await room.send('POST', '/invites/2/revoke');
    const ada = await memberIn(room, await room.send('POST', '/invites/1/replace'));
    expect(await ada.vote(poll, 1, FOR_BOB)).toMatchObject({ ok: true });
    await room.send('POST', '/invites/1/revoke');
    await expect.poll(() => ada.socket.connected).toBe(false);
    expect(await members[2].vote(poll, 1)).toMatchObject({ ok: true });
    expect((await room.act(poll, 'rerun')).roll).toEqual({ members: 2, weight: 2, hash: expect.any(String) });
  });
});

describe("a proxy's client", () => {
  it('keeps the ballots apart in its outbox, its state and its receipts, across reloads', async () => {
    const { room, poll, members } = await meeting();
    const options = { invite: room.invites[0].token, storage: memoryStorage() };
    const offline = sdkVoter(room, options);
    for (const [answer, whose] of [[1], [2, FOR_BOB], [3, FOR_CY]]) offline.vote(poll, answer, whose).catch(() => {});
    offline.close();
    await members[2].vote(poll, 5);

    const ada = sdkVoter(room, options);
    const states = () => [{}, FOR_BOB, FOR_CY].map((whose) => ballotOf(ada.getState(), poll, whose));
    await expect.poll(states).toMatchObject([
      { status: 'counted', answer: 1 },
      { status: 'counted', answer: 2 },
      { status: 'refused', answer: null, error: { elsewhere: { castBy: 'Cy' } } },
    ]);
    expect(ada.getState()).toMatchObject({ elsewhere: [], castElsewhere: [{ for: '3', castBy: 'Cy' }] });
    ada.close();

    await room.act(poll, 'close');
    expect(await checkBallots(sdkVoter(room, options), poll)).toMatchObject([
      { status: 'counted', receipt: { lines: { length: 1 } } },
      { status: 'counted', for: '2', name: 'Bob', receipt: { lines: { length: 2 } } },
    ]);
    const bob = sdkVoter(room, { invite: room.invites[1].token });
    expect(await checkBallot(bob, poll)).toEqual({ status: 'none' });
    expect(bob.getState()).toMatchObject({ elsewhere: [poll.id], castElsewhere: [{ castBy: 'Ada' }] });
  });

  it('says whose ballot it is over HTTP too, where the member hears of it', async () => {
    const { room, poll, members } = await meeting();
    const ada = createVoterApi(room.url, room.code, { invite: room.invites[0].token, device: members[0].device });
    expect(await ada.vote(poll, 3, FOR_BOB)).toMatchObject({ for: '2', receipt: { lines: { length: 2 } } });
    expect((await ada.getSnapshot()).ballots).toEqual([{ poll: poll.id, for: '2', answer: 3, seq: 1 }]);
    await expect.poll(() => members[1].all('ballot')).toMatchObject([{ castBy: 'Ada' }]);
  });

  it("fetches lost receipts again with the device's secret", async () => {
    const { room, poll, members } = await meeting();
    const { receipt } = await members[0].vote(poll, 3, FOR_BOB);
    await room.act(poll, 'close');
    const ada = sdkVoter(room, { invite: room.invites[0].token, device: members[0].device });
    expect(await checkBallots(ada, poll)).toMatchObject([{ status: 'counted', for: '2', receipt }]);
  });

  it('checks more lines than one proof takes, and finds a ballot of which the server denies all knowledge', async () => {
    const roll = ['Ada', { label: 'Bob', weight: 150, proxy: 'Ada' }, { label: 'Cy', weight: 120, proxy: 'Ada' }];
    const room = await assembly(cluster.a, roll);
    const poll = await room.open(SCALE);
    const options = { invite: room.invites[0].token, storage: memoryStorage() };
    const ada = sdkVoter(room, options);
    const [{ receipt }] = await Promise.all([FOR_BOB, FOR_CY].map((whose) => ada.vote(poll, 2, whose)));
    await db.collection('formalBallots').deleteOne({ _id: `${poll.id}:${JSON.parse(receipt.lines[149]).tracker}` });
    await db.collection('voted').deleteOne({ _id: `${poll.id}:2` });
    await room.act(poll, 'close');
    const reloaded = sdkVoter(room, options);
    await expect.poll(() => pollOf(reloaded.getState(), poll.id)?.record.root).toBeDefined();
    expect(await checkBallots(reloaded, poll)).toMatchObject([
      { status: 'alarm', fault: 'missing', name: 'Bob' },
      { status: 'counted', name: 'Cy' },
    ]);
  });

  it('asks for no more of a proof once the check is aborted, and raises no alarm', async () => {
    const room = await assembly(cluster.a, [{ label: 'Ada', weight: 250 }, 'Bob']);
    const poll = await room.open(SCALE);
    const ada = sdkVoter(room, { invite: room.invites[0].token });
    await ada.vote(poll, 2);
    await room.act(poll, 'close');
    await expect.poll(() => pollOf(ada.getState(), poll.id).record?.root).toBeDefined();
    const [controller, getProof] = [new AbortController(), ada.getProof];
    const asked = vi.spyOn(ada, 'getProof').mockImplementationOnce((...part) => {
      controller.abort(new Error('Out of date'));
      return getProof.apply(ada, part);
    });
    await expect(checkBallots(ada, poll, { signal: controller.signal })).rejects.toThrow('Out of date');
    expect(asked).toHaveBeenCalledTimes(1);
    expect(await checkBallots(ada, poll)).toMatchObject([{ status: 'counted' }]);
    expect(asked).toHaveBeenCalledTimes(1 + 3);
  });
});
