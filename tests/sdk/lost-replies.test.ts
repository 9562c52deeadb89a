import { describe, expect, it, vi } from 'vitest';
import { createAdminApi, createHostApi, joinAsHost } from '../../client-sdk/src/index.ts';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { useDatabase } from '../support/use-database.ts';
import { closing, eventually, LUNCH } from './stage.ts';

vi.mock('../../client-sdk/src/connection/backoff.ts', () => ({ backoff: () => 20 }));

const server = useApp({}, useDatabase());
const UNAVAILABLE = { code: 'unavailable', temporary: true };

/** A network on which every request arrives, and the next `losing` replies do not. */
function lossyNetwork() {
  const network = {
    losing: 0,
    sent: 0,
    async fetch(url, init) {
      network.sent++;
      const lost = network.losing-- > 0;
      const response = await fetch(url, init);
      if (lost) throw new TypeError('fetch failed');
      return response;
    },
  };
  return network;
}

async function hostOnLossyNetwork() {
  const room = await createRoom(server.url);
  const network = lossyNetwork();
  const titles = async () => (await room.send('GET', '/polls')).polls.map(({ title }) => title);
  return { room, network, titles, host: createHostApi(server.url, room.code, room.hostKey, network) };
}

describe('a call whose reply is lost', () => {
  it('is sent again, and has one effect', async () => {
    const { host, network, titles } = await hostOnLossyNetwork();
    network.losing = 2;
    const poll = await host.createPoll(LUNCH);
    network.losing = 1;
    await host.updatePoll(poll, { title: 'Dinner?' });
    expect(await titles()).toEqual(['Dinner?']);
    network.losing = 1;
    await host.deletePoll(poll);
    await expect(host.deletePoll(poll)).rejects.toMatchObject({ code: 'not_found' });
  });

  it('is given up after five tries, and still has one effect when the person presses again', async () => {
    const network = lossyNetwork();
    const admin = createAdminApi(server.url, ADMIN_KEY, network);
    const named = async () => (await admin.listRooms()).rooms.filter(({ title }) => title === 'Again');
    network.losing = 5;
    await expect(admin.createRoom({ title: 'Again' })).rejects.toMatchObject(UNAVAILABLE);
    expect(network.sent).toBe(5);
    const { code } = await admin.createRoom({ title: 'Again' });
    expect(await named()).toMatchObject([{ code }]);

    await Promise.all([admin.createRoom({ title: 'Again' }), admin.createRoom({ title: 'Again' })]);
    network.losing = 5;
    await expect(admin.deleteRoom(code)).rejects.toMatchObject(UNAVAILABLE);
    await admin.deleteRoom(code);
    expect(await named()).toHaveLength(2);
  });

  it('is not taken for another file of the same size, nor for a poll that has been deleted since', async () => {
    const { host, network, titles } = await hostOnLossyNetwork();
    network.losing = 10;
    await expect(host.importPolls('Question,Kind\nOne,words\n')).rejects.toMatchObject(UNAVAILABLE);
    await expect(host.createPoll(LUNCH)).rejects.toMatchObject(UNAVAILABLE);
    await host.importPolls('Question,Kind\nTwo,words\n');
    await host.deletePoll((await host.listPolls())[1]);
    await host.createPoll(LUNCH);
    expect(await titles()).toEqual(['One', 'Two', 'Lunch?']);
  });

  it('does not keep the host from closing a poll that was reopened since', async () => {
    const { room, host, network } = await hostOnLossyNetwork();
    const poll = await room.open();
    network.losing = 5;
    await expect(host.closePoll(poll)).rejects.toMatchObject(UNAVAILABLE);
    await room.act(poll, 'reopen');
    await host.closePoll(poll);
    expect((await host.getPoll(poll)).poll.status).toBe('closed');
  });

  it('does not undo a later edit', async () => {
    const { host, network } = await hostOnLossyNetwork();
    network.losing = 1;
    await Promise.allSettled([host.updateRoom({ screen: 'blank' }), host.updateRoom({ screen: 'join' })]);
    expect(network.sent).toBe(2);
  });

  it('never locks out a host who replaces the links', async () => {
    const room = await createRoom(server.url);
    const network = lossyNetwork();
    const keys = [];
    const onHostKey = (key) => keys.push(key);
    const host = closing(await joinAsHost(server.url, room.code, room.hostKey, { fetch: network.fetch, onHostKey }));
    network.losing = 12;
    await expect(host.replaceHostKey()).rejects.toMatchObject(UNAVAILABLE);

    await expect.poll(() => keys).toHaveLength(1);
    await host.updateRoom({ title: 'Still mine' });
    await eventually(host, (state) => [state.status, state.room.title]).toEqual(['connected', 'Still mine']);
    expect((await host.replaceHostKey()).hostKey).toBe(keys[0]);
    expect((await host.replaceHostKey()).hostKey).not.toBe(keys[0]);
  });
});
