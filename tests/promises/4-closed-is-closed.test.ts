import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useTwoApps } from '../support/cluster.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';

const cluster = useTwoApps();

describe('promise 4: closed is closed', () => {
  it('counts exactly the acknowledged votes when a close races a thousand', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open();
    const [tea] = optionIds(poll);
    const voters = [];
    for (let wave = 0; wave < 10; wave++)
      voters.push(...(await votersIn({ ...room, url: wave % 2 ? cluster.a : cluster.b }, 100)));
    const display = await displayIn({ ...room, url: cluster.b });

    // The first vote is surely in time and the last surely late. The rest leave in a stream around the close.
    const replies = [await voters[0].vote(poll, [tea])];
    let closing: Promise<{ version: number }> | undefined;
    for (let index = 1; index < 999; index++) {
      replies.push(voters[index].vote(poll, [tea]));
      if (index === 400) closing = room.act(poll, 'close');
      await new Promise(setImmediate);
    }
    const closed = await closing;
    replies.push(voters[999].vote(poll, [tea]));

    const outcomes = (await Promise.all(replies)).map((reply) => reply.code ?? 'ok');
    expect(new Set(outcomes)).toEqual(new Set(['ok', 'poll_closed']));
    const counted = outcomes.filter((outcome) => outcome === 'ok').length;
    const final = { version: closed.version, voters: counted, counts: { [tea]: counted } };
    expect(await room.results(poll)).toMatchObject(final);
    expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: counted });
    await expect.poll(() => display.results(poll)).toMatchObject(final);
  });

  it('takes no change or retraction until the host expressly reopens the poll', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open();
    const [tea, coffee] = optionIds(poll);
    const voter = await voterIn(room);
    await voter.vote(poll, [tea]);
    const closed = await room.act(poll, 'close');

    expect(await room.attempt('POST', `/polls/${poll.id}/open`)).toMatchObject({ status: 409 });
    expect(await room.act(poll, 'close')).toEqual(closed);
    for (const answer of [[coffee], null])
      expect(await voter.vote(poll, answer)).toMatchObject({ code: 'poll_closed' });
    await room.act(poll, 'reopen');
    expect(await voter.vote(poll, [coffee])).toMatchObject({ ok: true });
  });
});
