import { describe, expect, it, onTestFinished } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useTwoApps } from '../support/cluster.ts';
import { useDirectDb } from '../support/database.ts';
import { displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const cluster = useTwoApps(useDatabase());
const db = useDirectDb(cluster.mongodbUri);

async function changeStreams() {
  const cursors = await db.client
    .db('admin')
    .aggregate([
      { $currentOp: { idleCursors: true, allUsers: true } },
      { $match: { ns: { $regex: `^${db.databaseName}` }, 'cursor.tailable': true } },
    ])
    .toArray();
  return new Set(cursors.map((op) => String(op.cursor.cursorId))).size;
}

async function roomOnBothProcesses(fields?: object) {
  const room = await createRoom(cluster.a);
  const poll = await room.open(fields);
  const there = { ...room, url: cluster.b };
  const screens = await Promise.all([room, there].flatMap((side) => [voterIn(side), displayIn(side), hostIn(side)]));
  async function expectConverged() {
    const stored = await room.results(poll);
    for (const screen of screens) {
      await expect.poll(() => screen.results(poll)).toEqual(stored);
      const versions = [...screen.snapshot.results, ...screen.all('results')].map((results) => results.version);
      expect(versions).toEqual(versions.toSorted((a, b) => a - b));
    }
  }
  async function voteOnBoth() {
    const voters = [...(await votersIn(room, 10)), ...(await votersIn(there, 10))];
    const replies = await Promise.all(voters.map((voter, index) => voter.vote(poll, [optionIds(poll)[index % 3]])));
    expect(replies.filter((reply) => reply.ok)).toHaveLength(20);
  }
  return { room, there, poll, screens, expectConverged, voteOnBoth };
}

describe('promise 5: every screen converges', () => {
  it('on the stored results, in both processes, from one change stream', async () => {
    const { voteOnBoth, expectConverged } = await roomOnBothProcesses();
    await expect.poll(changeStreams).toBe(1);
    await voteOnBoth();
    await expectConverged();
  });

  it('while Redis is down, and shares one stream again when it is back', async () => {
    const { voteOnBoth, expectConverged } = await roomOnBothProcesses();
    await cluster.redis.kill();
    await voteOnBoth();
    await expectConverged();
    await cluster.redis.restart();
    await voteOnBoth();
    await expect.poll(changeStreams).toBe(1);
    await voteOnBoth();
    await expectConverged();
  });

  it('in a process that has no Redis at all', async () => {
    const { room, poll, voteOnBoth } = await roomOnBothProcesses();
    const lone = await startApp(cluster.mongodbUri);
    onTestFinished(lone.close);
    const display = await displayIn({ ...room, url: lone.url });
    await voteOnBoth();
    await expect.poll(() => display.results(poll).voters).toBe(20);
  });

  it("in a voter's tab on another process, which unlocks with the vote cast here", async () => {
    const { there, poll, screens } = await roomOnBothProcesses({ results: 'after-vote' });
    const [voter] = screens;
    const tab = await voterIn(there, voter.secret);
    const [tea] = optionIds(poll);
    await voter.vote(poll, [tea]);
    await expect.poll(() => tab.results(poll).counts?.[tea]).toBe(1);
  });

  it('and loses its socket in every process when its key is replaced or its room deleted', async () => {
    const { room, there, screens } = await roomOnBothProcesses();
    const connected = () => screens.map((screen) => screen.socket.connected);
    await room.send('POST', '/keys/display');
    await expect.poll(connected).toEqual([true, false, true, true, false, true]);
    await expect(displayIn(there)).rejects.toMatchObject({ code: 'forbidden' });
    await room.send('DELETE', '');
    await expect.poll(connected).not.toContain(true);
    await expect(voterIn(there)).rejects.toMatchObject({ code: 'not_found' });
  });
});
