import { expect, it } from 'vitest';
import { createAdminApi, createHostApi, joinAsDisplay, joinAsHost } from '../../../client-sdk/src/index.ts';
import { ADMIN_KEY } from '../../support/server-process.ts';
import { startProxy } from '../proxy.ts';
import { closing, eventually, LUNCH } from '../stage.ts';

const ids = (list) => list.map(({ id }) => id);

export function httpStories({ openRoom }) {
  it('the admin lists, duplicates, recovers and deletes a room', async () => {
    const { url, code, host } = await openRoom();
    const admin = createAdminApi(url, ADMIN_KEY);
    const copy = await admin.duplicateRoom(code.toLowerCase(), { title: 'Next class' });
    expect((await admin.listRooms()).rooms[0]).toMatchObject({ code: copy.code, title: 'Next class' });
    const { hostKey } = await admin.replaceHostKey(code);
    await expect(host.getRoom()).rejects.toMatchObject({ code: 'forbidden', temporary: false });
    expect(await createHostApi(url, code, hostKey).getRoom()).toMatchObject({ code, hostKey });
    expect(await admin.deleteRoom(copy.code)).toBeUndefined();
    expect((await admin.listRooms()).rooms[0].code).toBe(code);
  });

  it('the host writes, orders, runs and deletes polls, and its live state follows', async () => {
    const { url, code, hostKey, poll: first } = await openRoom();
    const host = closing(await joinAsHost(url, code, hostKey));
    const poll = await host.createPoll({ ...LUNCH, results: 'host' });
    expect(await host.updatePoll(poll, { title: 'Dinner?' })).toMatchObject({ title: 'Dinner?', status: 'draft' });
    const copy = await host.duplicatePoll(poll);
    const order = ids([copy, poll, first]);
    expect(ids(await host.reorderPolls([copy, poll.id, first]))).toEqual(order);
    await eventually(host, ({ polls }) => ids(polls)).toEqual(order);
    await host.deletePoll(copy);
    expect(ids(await host.listPolls())).toEqual(order.slice(1));
    await eventually(host, ({ polls }) => ids(polls)).toEqual(order.slice(1));

    expect((await host.openPoll(poll)).status).toBe('open');
    expect((await host.closePoll(poll)).status).toBe('closed');
    await expect(host.openPoll(poll)).rejects.toMatchObject({ name: 'TallyroomError', temporary: false });
    expect((await host.reopenPoll(poll)).status).toBe('open');
    expect((await host.revealPoll(poll)).revealed).toBe(true);
    expect(await host.rerunPoll(poll)).toMatchObject({ status: 'open', round: 2, previous: poll.id });
    expect(await host.updateRoom({ screen: 'blank' })).toMatchObject({ screen: 'blank' });
    await eventually(host, ({ room }) => room.screen).toBe('blank');
  });

  it('the host adds, pages and hides items', async () => {
    const { host, poll } = await openRoom({ kind: 'board', title: 'Stories' });
    const [older, newer] = [await host.addItem(poll, { text: 'One' }), await host.addItem(poll, { text: 'Two' })];
    const page = await host.listItems(poll, { sort: 'time', limit: 1, after: undefined });
    const rest = await host.listItems(poll, { sort: 'time', after: page.next });
    expect([ids(page.items), ids(rest.items)]).toEqual([[newer.id], [older.id]]);
    expect(await host.updateItem(poll, older, { state: 'hidden' })).toMatchObject({ state: 'hidden' });
    expect(ids((await host.listItems(poll, { state: 'hidden' })).items)).toEqual([older.id]);
  });

  it('the host reads the leaderboard and hides a nickname', async () => {
    const { host, poll, answers, join } = await openRoom({ ...LUNCH, kind: 'quiz', correct: [1] });
    const voter = await join();
    const player = await voter.setNickname('Ada');
    expect(voter.getState().player).toEqual(player);
    await voter.vote(poll, answers[1]);
    expect(await host.getLeaderboard()).toBeNull();
    await host.closePoll(poll);
    expect((await host.getLeaderboard()).leaders).toMatchObject([{ name: 'Ada', rank: 1 }]);
    await eventually(voter, ({ leaderboard }) => leaderboard?.me?.rank).toBe(1);
    await eventually(voter, ({ polls }) => polls[0].correct).toEqual(answers[1]);
    expect(await host.updatePlayer(player, { state: 'hidden' })).toMatchObject({ state: 'hidden' });
    expect(ids((await host.listPlayers({ state: 'hidden' })).players)).toEqual([player.id]);
    await eventually(voter, (state) => state.player.state).toBe('hidden');
  });

  it('a host that replaces its key carries on, while other hosts and displays are cut off', async () => {
    const { url, code, hostKey, displayKey } = await openRoom();
    const [host, other] = [
      closing(await joinAsHost(url, code, hostKey)),
      closing(await joinAsHost(url, code, hostKey)),
    ];
    const display = closing(await joinAsDisplay(url, code, displayKey));
    const [, access] = await Promise.all([host.listPolls(), host.replaceHostKey(), host.getRoom()]);
    expect(await host.getHostKey()).toBe(access.hostKey);
    for (const client of [other, display]) await eventually(client, ({ error }) => error?.code).toBe('forbidden');
    await host.updateRoom({ title: 'Still mine' });
    await eventually(host, ({ status, room }) => [status, room.title]).toEqual(['connected', 'Still mine']);
    expect((await host.replaceDisplayKey()).displayKey).not.toBe(access.displayKey);
  });

  it("a proxy's error page, a dead network and a silent one are all unavailable", async () => {
    const { port, code, hostKey } = await openRoom();
    const proxy = await startProxy(port);
    const host = createHostApi(proxy.url, code, hostKey, { httpTimeout: 300, httpRetries: 1 });
    const unavailable = { code: 'unavailable', temporary: true };
    proxy.network = 'refuse';
    await expect(host.getRoom()).rejects.toMatchObject(unavailable);
    proxy.network = 'swallow';
    await expect(host.getRoom()).rejects.toMatchObject(unavailable);
    const cutOff = expect(host.getRoom()).rejects.toMatchObject(unavailable);
    proxy.cut();
    await cutOff;
  });

  it('an id cannot turn a call on a poll into one on its room', async () => {
    const { host, code } = await openRoom();
    for (const id of ['..', '']) await expect(host.deletePoll(id)).rejects.toMatchObject({ code: 'invalid' });
    await expect(host.deletePoll('../')).rejects.toMatchObject({ temporary: false });
    expect((await host.getRoom()).code).toBe(code);
  });
}
