import { expect, it } from 'vitest';
import { ballotOf, joinAsDisplay, memoryStorage } from '../../../client-sdk/src/index.ts';
import { startProxy } from '../proxy.ts';
import { closing, eventually } from '../stage.ts';

const BOARD = { kind: 'board', title: 'Questions' };

export function boardStories({ openRoom }) {
  it('gets a question once, through a lost acknowledgement and a reload', async () => {
    const { poll, join, host, port } = await openRoom(BOARD);
    const proxy = await startProxy(port);
    const storage = memoryStorage();
    const voter = await join({ storage }, proxy.url);
    proxy.loseReplies();
    voter.submit(poll, 'Why?', { name: 'Ada' }).catch(() => {});
    expect(voter.getState().submissions).toMatchObject([{ text: 'Why?', status: 'sending' }]);
    await expect.poll(async () => (await host.listItems(poll)).items).toHaveLength(1);
    voter.close();

    const reloaded = await join({ storage });
    await eventually(reloaded, ({ submissions }) => submissions).toEqual([]);
    expect(reloaded.getState().items[poll.id].own).toMatchObject([{ text: 'Why?', name: 'Ada' }]);
    expect(await reloaded.list(poll)).toMatchObject({ items: [{ text: 'Why?' }], next: null });
  });

  it('keeps the text of a refused question until the next', async () => {
    const { poll, join } = await openRoom(BOARD);
    const voter = await join();
    const text = 'x'.repeat(501);
    await expect(voter.submit(poll, text)).rejects.toMatchObject({ code: 'invalid' });
    expect(voter.getState().submissions).toMatchObject([{ text, status: 'refused', error: { code: 'invalid' } }]);
    await voter.submit(poll, 'Shorter');
    expect(voter.getState().submissions).toEqual([]);
  });

  it('keeps watched keys live across a reconnect, also one that had no item at first', async () => {
    const { poll, join, host, port } = await openRoom(BOARD);
    const item = await host.addItem(poll, { key: '__proto__', text: 'A story' });
    const proxy = await startProxy(port);
    const [watcher, voter] = [await join({}, proxy.url), await join()];
    const votes = (key) => eventually(watcher, ({ items }) => items[poll.id].watched.get(key)?.votes);
    expect(await watcher.watch(poll, ['__proto__', 'later'])).toMatchObject({ items: [item], unknown: ['later'] });

    proxy.cut();
    await voter.vote(poll, true, { item });
    expect(ballotOf(voter.getState(), poll, item.id)).toMatchObject({ status: 'counted', answer: true });
    await votes('__proto__').toBe(1);
    await voter.retract(poll, { item: item.id });
    await votes('__proto__').toBe(0);
    await host.addItem(poll, { key: 'later', text: 'Another' });
    await votes('later').toBe(0);
  });

  it('follows a key until every caller has unwatched it', async () => {
    const { poll, join, host } = await openRoom(BOARD);
    await host.addItem(poll, { key: 'story', text: 'A story' });
    const voter = await join();
    const watched = () => [...voter.getState().items[poll.id].watched.keys()];
    await Promise.all([voter.watch(poll, ['story']), voter.watch(poll, ['story'])]);
    voter.unwatch(poll, ['story']);
    expect(watched()).toEqual(['story']);
    voter.unwatch(poll, ['story']);
    expect(watched()).toEqual([]);
  });

  it('can be watched by as many keys as the limits allow, each as long', async () => {
    const { poll, join } = await openRoom(BOARD);
    const keys = Array.from({ length: 500 }, (_, index) => String(index).padEnd(200, '語'));
    const voter = await join();
    expect((await voter.watch(poll, keys)).unknown).toEqual(keys);
    await expect(voter.watch(poll, ['one more'])).rejects.toMatchObject({ code: 'invalid' });
  });

  it("shares its room's reactions and head count with a display", async () => {
    const { url, code, displayKey, join } = await openRoom(BOARD);
    const display = closing(await joinAsDisplay(url, code, displayKey));
    const burst = new Promise((resolve) => display.onReactions(resolve));
    expect(await (await join()).react('🎉')).toBe(true);
    expect(await burst).toEqual({ '🎉': 1 });
    await eventually(display, ({ present }) => present).toBe(1);
  });
}
