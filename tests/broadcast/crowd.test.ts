import { describe, expect, it, onTestFinished } from 'vitest';
import { createRoom } from '../support/api.ts';
import { useTwoApps } from '../support/cluster.ts';
import { startServerProcess } from '../support/server-process.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';

const cluster = useTwoApps();
const present = (screen) => (screen.all('presence').at(-1) ?? screen.snapshot).present;

describe('the head count', () => {
  it("sums voters over processes, counts two tabs once, and drops a dead process's share", async () => {
    const third = await startServerProcess({ MONGODB_URI: cluster.mongodbUri, REDIS_URL: cluster.redis.url });
    onTestFinished(() => void third.kill());
    const room = await createRoom(cluster.a);
    const display = await displayIn(room);
    const [here] = await votersIn(room, 2);
    await voterIn(room, here.secret);
    const [there] = await votersIn({ ...room, url: cluster.b }, 3);
    await votersIn({ ...room, url: third.url }, 4);
    await expect.poll(() => [present(display), present(there)]).toEqual([9, 9]);

    there.socket.close();
    await expect.poll(() => present(display)).toBe(8);
    await third.kill();
    await expect.poll(() => present(display)).toBe(4);
  });
});

describe('reactions', () => {
  it('are summed over processes into a few bursts', async () => {
    const room = await createRoom(cluster.a);
    const display = await displayIn(room);
    const voters = [...(await votersIn(room, 10)), ...(await votersIn({ ...room, url: cluster.b }, 10))];
    await Promise.all(voters.flatMap((voter) => ['👏', '👏', '🎉'].map((emoji) => voter.send('react', { emoji }))));

    for (const screen of [display, voters[19]]) {
      const total = (emoji) => screen.all('reactions').reduce((sum, burst) => sum + (burst[emoji] ?? 0), 0);
      await expect.poll(() => [total('👏'), total('🎉')]).toEqual([40, 20]);
      expect(screen.all('reactions').length).toBeLessThan(30);
    }
  });

  it('take only the listed emoji, and none once the host turns them off', async () => {
    const room = await createRoom(cluster.a);
    const voter = await voterIn(room);
    expect(await voter.send('react', { emoji: 'rude words' })).toMatchObject({ code: 'invalid' });
    await room.send('PATCH', '', { reactions: false });
    await expect.poll(() => voter.all('room').at(-1)?.reactions).toBe(false);
    expect(await voter.send('react', { emoji: '👍' })).toMatchObject({ code: 'forbidden' });
  });
});
