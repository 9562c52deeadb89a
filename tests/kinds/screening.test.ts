import { describe, expect, it } from 'vitest';
import { foldWords } from '../../model/input/folding.ts';
import { wordCheck } from '../../model/word-list.ts';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, hostIn, voterIn } from '../support/sockets.ts';

const server = useApp();
const TEXT_KINDS = ['words', 'text', 'board'];

async function stage(fields) {
  const room = await createRoom(server.url);
  const poll = await room.open(fields);
  /** Sends a text as a new voter. */
  async function write(text, to = poll, extra = {}) {
    const voter = await voterIn(room);
    if (to.kind === 'board') return voter.send('submit', { poll: to.id, key: 'k', text, ...extra });
    return voter.vote(to, to.kind === 'words' ? [text] : text, extra);
  }
  const items = async (state = 'visible', of = poll) =>
    (await room.send('GET', `/polls/${of.id}/items?state=${state}`)).items;
  const texts = async (state?, of?) => (await items(state, of)).map(({ text }) => text).sort();
  const set = (item, changes) => room.send('PATCH', `/polls/${poll.id}/items/${item.id}`, changes);
  return { room, poll, write, items, texts, set };
}

describe('the word list', () => {
  it.each(TEXT_KINDS)(
    'holds an insult sent to a %s poll under default settings, until it is approved',
    async (kind) => {
      const { room, poll, write, items, texts, set } = await stage({ kind });
      for (const text of ['You f\u200ducking idiot', 'Scunthorpe class']) await write(text);
      expect((await displayIn(room)).results(poll).items).toMatchObject([{ text: 'Scunthorpe class' }]);
      await set((await items('pending'))[0], { state: 'visible' });
      expect(await texts()).toHaveLength(2);
    },
  );

  it('lets everyday words of other languages through, but no insult beside them', () => {
    const holds = wordCheck({ wordList: true, heldWords: [] });
    const everyday = [
      'Análisis',
      'analisar',
      'cumpleaños',
      'cumprir',
      'assez bien',
      'en retard',
      'Fukushima',
      'shiitake',
    ];
    expect(everyday.filter(holds)).toEqual([]);
    expect(everyday.filter((word) => !holds(`${word} shit`))).toEqual([]);
  });

  it("takes the host's own words, shows them to hosts alone, covers names, and can be turned off", async () => {
    const { room, poll, write, texts } = await stage({ kind: 'board' });
    const [voter, host] = [await voterIn(room), await hostIn(room)];
    await room.send('PATCH', '', { heldWords: ['Layoffs'] });
    await expect.poll(() => host.all('room').at(-1)?.heldWords).toEqual(['Layoffs']);
    await write('LAYOFFS, when?');
    await write('Signed', poll, { name: 'Asshole' });
    expect((await voter.send('nickname', { name: 'Mr layoffs' })).player.state).toBe('pending');
    await room.send('PATCH', '', { wordList: false });
    await write('Oh shit');
    expect([await texts('pending'), await texts()]).toEqual([['LAYOFFS, when?', 'Signed'], ['Oh shit']]);
    await expect.poll(() => voter.all('room').map(({ wordList }) => wordList)).toEqual([false]);
    expect(JSON.stringify([voter.heard, (await displayIn(room)).heard])).not.toContain('heldWords');
  });

  it('matches whole words, or anywhere in a script without spaces', () => {
    const holds = wordCheck({ wordList: true, heldWords: ['art', 'bad idea', 'バカ', '🖕'] });
    expect(['Art!', 'a BAD  idea', 'お前はバカだ', 'ok🖕🏽', 'sh1t'].filter((text) => !holds(text))).toEqual([]);
    expect(['Party', 'bad ideas', 'assess the class', 'Scunthorpe', 'analysis', 'Essex'].filter(holds)).toEqual([]);
  });
});

it.each(TEXT_KINDS)(
  'keeps text hidden in a %s poll when it is sent again in disguise, also in the next round',
  async (kind) => {
    const { room, poll, write, items, texts, set } = await stage({ kind });
    await write('Bob smells');
    await set((await items())[0], { state: 'hidden' });
    for (const text of ['Bob smells', 'B\u200dob smells', 'Bob sme\u200clls', 'Bob\u{e0020} SMELLS!', 'Fine'])
      await write(text);
    expect(await texts()).toEqual(['Fine']);
    expect((await room.audit(poll)).ok).toBe(true);
    const next = await room.act(poll, 'rerun');
    await write('bob smells', next);
    expect(await texts('visible', next)).toEqual([]);
  },
);

it.each(TEXT_KINDS)('keeps what was sent as private to a %s poll private for good', async (kind) => {
  const { room, poll, write, items, set } = await stage({ kind, moderation: 'private' });
  const display = await displayIn(room);
  for (const text of ['My secret', 'Shared']) await write(text);
  const read = { total: 2, items: [{ state: 'visible', private: true }, {}], moderation: { pending: 0, queue: [] } };
  expect(await room.results(poll)).toMatchObject(read);
  for (const item of await items()) for (const state of ['hidden', 'visible']) await set(item, { state, pinned: true });

  await room.send('PATCH', `/polls/${poll.id}`, { moderation: 'none' });
  expect(await write('My secret, still on its way', poll, { edition: poll.edition })).toMatchObject({
    reason: 'changed',
  });
  await write('Shared');
  await expect
    .poll(() => display.results(poll).items)
    .toMatchObject([{ text: 'Shared', votes: kind === 'board' ? 0 : 1 }]);
  expect((await display.send('list', { poll: poll.id })).items).toHaveLength(1);
  expect(JSON.stringify([display.heard, (await voterIn(room)).heard])).not.toContain('secret');
  expect(await items()).toHaveLength(3);
  expect((await room.audit(poll)).ok).toBe(true);
});

it('joins words that differ in a Turkish İ, an apostrophe or punctuation, and keeps names of languages whole', async () => {
  const { write, texts } = await stage({ kind: 'words' });
  for (const word of ['İzmir', 'izmir', 'İZMİR', "l'eau", 'l’eau', 'deep', 'deep!', 'C', 'C++', 'C#', '.NET', 'NET']) {
    await write(word);
  }
  expect(await texts()).toEqual(['.NET', 'C', 'C#', 'C++', 'NET', 'deep', "l'eau", 'İzmir']);
  expect(['¿Qué?', '“deep”', '???', ':)', 'ılık'].map(foldWords)).toEqual(['qué', 'deep', '???', ':)', 'ılık']);
});

it('puts an old pinned question first on a long board whose votes are hidden', async () => {
  const { room, poll, set } = await stage({ kind: 'board', results: 'after-close' });
  const add = (text) => room.send('POST', `/polls/${poll.id}/items`, { text });
  const oldest = await add('The oldest');
  await Promise.all(Array.from({ length: 54 }, (_, n) => add(`Question ${n}`)));
  await set(oldest, { pinned: true });
  const { items, total } = (await displayIn(room)).results(poll);
  expect([items[0].text, items.length, total]).toEqual(['The oldest', 50, 55]);
});
