import { describe, expect, it, onTestFinished } from 'vitest';
import { createRoom, hostOf, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { voterIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();
const polls = useDirectDb(mongodbUri).collection('polls');
const stored = (poll) => polls.findOne({ _id: poll.id });

async function start() {
  const server = await startApp(mongodbUri);
  onTestFinished(server.close);
  return server;
}

describe('a countdown', () => {
  it('closes its poll with nobody connected, and not before the deadline', async () => {
    const room = await createRoom((await start()).url);
    const poll = await room.open({ kind: 'ranking', options: ['A', 'B'], seconds: 1 });
    expect(poll.deadline).toBe(poll.openedAt + 1000);
    await expect
      .poll(() => stored(poll))
      .toMatchObject({ status: 'closed', deadline: null, conclusion: { runoff: {} } });
    expect((await stored(poll)).closedAt).toBeGreaterThanOrEqual(poll.deadline);
  });

  it('holds across a restart', async () => {
    const first = await startApp(mongodbUri);
    const room = await createRoom(first.url);
    const poll = await room.open({ seconds: 600 });
    await first.close();
    await polls.updateOne({ _id: poll.id }, { $inc: { deadline: -599_000 } });

    const voter = await voterIn(hostOf((await start()).url, room));
    await expect.poll(() => voter.poll(poll).status).toBe('closed');
  });

  it('is noticed by a vote, which commits the close before it is refused', async () => {
    const room = await createRoom((await start()).url);
    const poll = await room.open({ seconds: 600 });
    const voter = await voterIn(room);
    await polls.updateOne({ _id: poll.id }, { $set: { deadline: 1 } });
    expect(await voter.vote(poll, [optionIds(poll)[0]])).toMatchObject({ code: 'poll_closed' });
    expect(await stored(poll)).toMatchObject({ status: 'closed', voters: 0 });
  });

  it('can be started and called off while the poll is open, and starts afresh on a reopening', async () => {
    const room = await createRoom((await start()).url);
    const poll = await room.open();
    const edit = (seconds: number | null) => room.send('PATCH', `/polls/${poll.id}`, { seconds });
    const timed = await edit(600);
    expect(timed.deadline).toBeGreaterThan(poll.openedAt + 600_000);
    await room.act(poll, 'close');
    expect((await room.act(poll, 'reopen')).deadline).toBeGreaterThan(timed.deadline);
    expect(await edit(null)).toMatchObject({ status: 'open', deadline: null });
  });
});
