import { describe, expect, it } from 'vitest';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();
const texts = (items) => items.map((item) => item.text);

async function cloudOf(entries: string[]) {
  const room = await createRoom(server.url);
  const poll = await room.open({ kind: 'words' });
  const voters = await votersIn(room, entries.length);
  for (const [index, voter] of voters.entries())
    expect(await voter.vote(poll, [entries[index]])).toMatchObject({ ok: true });
  expect(await room.audit(poll)).toMatchObject({ ok: true });
  return (await room.results(poll)).items.map(({ text, votes }) => [text, votes]);
}

describe('a word cloud', () => {
  it('joins entries that differ only in case, spacing or Unicode form', async () => {
    expect(
      await cloudOf([
        'Café',
        'café ',
        'cafe\u0301',
        'ice  cream',
        'ICE\u00a0CREAM',
        'Straße',
        'STRASSE',
        'ＡＩ',
        'ai\u200b',
        '❤️',
        '❤',
      ]),
    ).toEqual([
      ['Café', 3],
      ['ice cream', 2],
      ['Straße', 2],
      ['ＡＩ', 2],
      ['❤️', 2],
    ]);
  });

  it('keeps different entries apart and whole', async () => {
    const entries = [
      'C',
      'C++',
      'C#',
      'R',
      'smörgås',
      'مرحبا',
      '机器学习',
      '👩‍👩‍👧',
      'שלום',
      'cafe',
      'café',
      'ılık',
      'ilik',
      'a.b',
      '$set',
      '__proto__',
    ];
    expect(await cloudOf(entries)).toEqual(entries.map((entry) => [entry, 1]));
  });

  it('counts a word once for each voter, limits their entries, and drops a word that nobody holds', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'words', maxWords: 2 });
    const voter = await voterIn(room);
    const { ballot } = await voter.vote(poll, ['tea', 'tea', 'cake'], { seq: 1 });
    expect(await voter.vote(poll, ['cake', 'tea'], { seq: 1 })).toEqual({ ok: true, ballot });
    for (const answer of [['a', 'b', 'c'], [''], ['x'.repeat(41)], 'tea', [{ $ne: 1 }]]) {
      expect(await voter.vote(poll, answer, { seq: 2 })).toMatchObject({ code: 'invalid' });
    }
    await voter.vote(poll, ['Tea'], { seq: 2 });
    expect(await room.results(poll)).toMatchObject({ voters: 1, total: 1, items: [{ text: 'tea', votes: 1 }] });
  });

  it('keeps a hidden word hidden, however it is sent again', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'words' });
    const [voter, display] = [await voterIn(room), await displayIn(room)];
    await voter.vote(poll, ['rude']);
    const [word] = (await room.results(poll)).items;
    await room.send('PATCH', `/polls/${poll.id}/items/${word.id}`, { state: 'hidden' });
    await voter.vote(poll, null);
    await voter.vote(poll, ['RUDE', 'kind']);
    await expect.poll(() => texts(display.results(poll).items)).toEqual(['kind']);
    expect(await room.audit(poll)).toMatchObject({ ok: true });
  });

  it('sends at most 100 words to a screen', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'words', maxWords: 10 });
    const voters = await votersIn(room, 12);
    await Promise.all(
      voters.map((voter, v) =>
        voter.vote(
          poll,
          Array.from({ length: 10 }, (_, w) => `w${v}-${w}`),
        ),
      ),
    );
    expect(await room.results(poll)).toMatchObject({ total: 120, items: { length: 100 } });
  });
});

describe('open answers', () => {
  it('fill a wall, newest first, that pages through the rest', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'text' });
    const voters = await votersIn(room, 60);
    await Promise.all(voters.slice(1).map((voter) => voter.vote(poll, 'The same words')));
    await voters[0].vote(poll, ' The last word\nin two lines ');
    const { items, total } = await room.results(poll);
    expect([items.length, total, items[0].text]).toEqual([50, 60, 'The last word\nin two lines']);

    const first = await voters[0].send('list', { poll: poll.id });
    const second = await voters[0].send('list', { poll: poll.id, after: first.next });
    expect(new Set([...first.items, ...second.items].map((item) => item.id)).size).toBe(60);
    expect(second.next).toBeNull();
  });

  it('reach the audience only after approval, and an edit needs approval again', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'text', moderation: 'approve' });
    const [author, other, host] = [await voterIn(room), await voterIn(room), await hostIn(room)];
    await author.vote(poll, 'Polite');
    await expect.poll(() => texts(host.results(poll).moderation.queue)).toEqual(['Polite']);
    await room.send('PATCH', `/polls/${poll.id}/items/${host.results(poll).moderation.queue[0].id}`, {
      state: 'visible',
    });
    await expect.poll(() => texts(other.results(poll).items)).toEqual(['Polite']);

    await author.vote(poll, 'Sneaky');
    await expect.poll(() => other.results(poll)).toMatchObject({ total: 0, items: [] });
    expect(await other.send('list', { poll: poll.id, state: 'pending' })).toMatchObject({ code: 'forbidden' });
    expect(JSON.stringify([other.heard, (await displayIn(room)).heard])).not.toContain('Sneaky');
  });

  it('are results: while those are hidden, none is sent or listed', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'text', results: 'host' });
    const [author, other] = await votersIn(room, 2);
    await author.vote(poll, 'Not yet');
    await expect.poll(() => other.results(poll)).toEqual({ poll: poll.id, version: expect.any(Number), voters: 1 });
    expect(await other.send('list', { poll: poll.id })).toMatchObject({ code: 'forbidden' });
  });
});
