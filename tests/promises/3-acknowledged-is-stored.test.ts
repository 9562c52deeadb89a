import { describe, expect, it, onTestFinished } from 'vitest';
import { createRoom, hostOf, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { abandonTransactionOn } from '../support/database.ts';
import { startRedis } from '../support/redis.ts';
import { startServerProcess } from '../support/server-process.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();

async function untilFinal(send) {
  for (;;) {
    const reply = await send();
    if (reply.code !== 'unavailable' && reply.code !== 'rate_limited') return reply;
  }
}

describe('promise 3: an acknowledged vote is stored', () => {
  it('loses and doubles nothing when a process is killed under load and its voters retry on the other', async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const env = { MONGODB_URI: mongodbUri, REDIS_URL: redis.url };
    // Started first, so that it also holds the lease.
    const doomed = await startServerProcess(env);
    onTestFinished(() => void doomed.kill());
    const survivor = await startServerProcess(env);
    onTestFinished(async () => void (await survivor.stop()));

    const room = await createRoom(doomed.url);
    const elsewhere = hostOf(survivor.url, room);
    const poll = await room.open();
    const ids = optionIds(poll);
    const display = await displayIn(elsewhere);
    const answerAt = (index: number, seq: number) => [ids[(index + seq) % 3]];
    let acknowledged = 0;

    const finals = await Promise.all(
      (await votersIn(room, 150)).map(async (voter, index) => {
        let seq = 1;
        // Uneven pauses keep votes queued and in flight at every moment, so the kill meets some of each.
        for (; ; seq++) {
          await new Promise((resolve) => setTimeout(resolve, index % 30));
          if (!voter.socket.connected) break;
          const reply = await untilFinal(() => voter.vote(poll, answerAt(index, seq), { seq })).catch(() => undefined);
          if (!reply) break;
          expect(reply.ok).toBe(true);
          if (++acknowledged === 600) void doomed.kill();
        }

        const moved = await voterIn(elsewhere, voter.secret);
        const storedSeq = moved.snapshot.ballots[0]?.seq ?? 0;
        expect([seq - 1, seq]).toContain(storedSeq);
        expect(await untilFinal(() => moved.vote(poll, answerAt(index, seq), { seq }))).toMatchObject({ ok: true });
        return answerAt(index, seq)[0];
      }),
    );

    const counts = Object.fromEntries(ids.map((id) => [id, finals.filter((final) => final === id).length]));
    expect(await elsewhere.results(poll)).toMatchObject({ voters: 150, counts });
    expect(await elsewhere.audit(poll)).toMatchObject({ ok: true, ballots: 150 });
    await expect.poll(() => display.results(poll)).toMatchObject({ voters: 150, counts });
  });

  it('takes votes again although a dead process left a transaction open on the poll', async () => {
    const { url, close } = await startApp(mongodbUri);
    onTestFinished(close);
    const room = await createRoom(url);
    const poll = await room.open();
    const [tea] = optionIds(poll);
    const session = await abandonTransactionOn(mongodbUri, poll);

    // Left to MongoDB, the lock would outlast the wait after which a voter is told `unavailable`.
    expect(await (await voterIn(room)).vote(poll, [tea])).toMatchObject({ ok: true });
    await expect(session.commitTransaction()).rejects.toMatchObject({ codeName: 'NoSuchTransaction' });
    expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 1 });
  });

  it('acknowledges the votes in hand when it is asked to stop', async () => {
    const { url, close } = await startApp(mongodbUri);
    const room = await createRoom(url);
    const poll = await room.open();
    const [tea] = optionIds(poll);
    const voters = await votersIn(room, 30);
    const replies = voters.map((voter) => voter.vote(poll, [tea]));
    // Events are handled in order, so once this is answered, the vote before it is in hand.
    await Promise.all(voters.map((voter) => voter.send('unwatch', { poll: poll.id, keys: [] })));
    await close();
    expect((await Promise.all(replies)).filter((reply) => reply.ok)).toHaveLength(30);

    const next = await startApp(mongodbUri);
    onTestFinished(next.close);
    expect(await hostOf(next.url, room).audit(poll)).toMatchObject({ ok: true, ballots: 30 });
  });
});
