import { countGraphemes, splitGraphemes } from 'unicode-segmenter/grapheme';
import { expect, it } from 'vitest';
import { definePoll } from '../../model/editing/definition.ts';
import { LIMITS } from '../../model/index.ts';
import { text } from '../../model/input/text.ts';
import { isTooLong } from '../../web/answering/text-field.tsx';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { voterIn } from '../support/sockets.ts';

const server = useApp();
const db = useDirectDb(server.mongodbUri);

const piled = (characters, letter = 'a') => `${letter}${'\u0301'.repeat(17)}`.repeat(characters);
const LONGEST_EMOJI = '👩🏽‍❤️‍💋‍👨🏿';

/** As many characters of a phrase, repeated, as the limit allows. */
function filled(phrase, limit) {
  return [...splitGraphemes(phrase.repeat(limit))].slice(0, limit).join('');
}

it.each(
  Object.entries({
    Hindi: 'क्या प्रस्तुति की स्लाइड्स बाद में उपलब्ध होंगी? ',
    Sanskrit: 'धर्मक्षेत्रे कुरुक्षेत्रे समवेता युयुत्सवः ',
    Tamil: 'விளக்கக்காட்சி பின்னர் பகிர்ந்துகொள்ளப்படுமா? ',
    Malayalam: 'സ്ലൈഡുകൾ പിന്നീട് പങ്കുവയ്ക്കപ്പെടുന്നുണ്ടോ? ',
    Burmese: 'ကျေးဇူးပြု၍ နောက်တစ်ကြိမ် ရှင်းပြပေးနိုင်မလား။',
    Khmer: 'តើអ្នកអាចពន្យល់ម្ដងទៀតបានទេ',
    Thai: 'ที่นี่มีผู้ที่รู้เรื่องนี้ดีที่สุดหรือไม่',
    'Vietnamese in NFD': 'Những điều kiện để được hưởng quyền lợi? '.normalize('NFD'),
    'Hebrew with points and accents': 'בְּרֵאשִׁ֖ית בָּרָ֣א אֱלֹהִ֑ים אֵ֥ת הַשָּׁמַ֖יִם ',
    flags: '🇮🇳🇻🇳🇹🇭',
    'emoji with skin tones': '👍🏽👏🏿',
  }),
)('takes %s up to each limit in characters', (_script, phrase) => {
  for (const limit of [LIMITS.name, LIMITS.word, LIMITS.itemText]) {
    const full = filled(phrase, limit);
    expect(countGraphemes(full)).toBe(limit);
    expect(text(limit).safeParse(full).error).toBeUndefined();
    expect(isTooLong(full, limit)).toBe(false);
  }
});

it('takes eight of the longest emoji as a name, and two hundred families as a question', () => {
  expect(text(LIMITS.name).safeParse(LONGEST_EMOJI.repeat(8)).success).toBe(true);
  expect(text(LIMITS.itemText).safeParse('👨‍👩‍👧‍👦'.repeat(200)).success).toBe(true);
});

it('refuses letters under piles of marks, from a voter or a host, and a phone says so before it sends', async () => {
  const room = await createRoom(server.url);
  const [board, voter] = [await room.open({ kind: 'board' }), await voterIn(room)];
  const draft = async (fields) => (await room.attempt('POST', '/polls', { title: 'T', ...fields })).body;
  const refusals = {
    text: await voter.send('submit', { poll: board.id, key: 'k', text: piled(500) }),
    title: await draft({ kind: 'text', title: piled(500) }),
    'options.1': await draft({ kind: 'choice', options: ['a', piled(200)] }),
    minLabel: await draft({ kind: 'scale', minLabel: piled(60) }),
  };
  for (const [field, refusal] of Object.entries(refusals)) {
    expect(refusal).toMatchObject({ code: 'invalid', field, message: expect.stringContaining('many marks') });
  }
  expect(isTooLong(piled(500), LIMITS.itemText)).toBe(true);
});

it('refuses an option of half a million marks without sorting them, which would take minutes', () => {
  const options = ['a', `b${'\u0301\u0323'.repeat(250_000)}`];
  expect(() => definePoll({ kind: 'choice', title: 'T', options })).toThrow('options.1: Too long');
});

it('still shows, edits, copies and exports a longer text that an earlier version stored', async () => {
  const room = await createRoom(server.url);
  const poll = await room.open();
  const [title, label, roomTitle] = [piled(500), piled(200), piled(200, 'r')];
  await db.collection('polls').updateOne({ _id: poll.id }, { $set: { title, 'options.0.label': label } });
  await db.collection('rooms').updateOne({ _id: room.code }, { $set: { title: roomTitle } });
  expect((await voterIn(room)).poll(poll).title).toBe(title);

  const path = `/polls/${poll.id}`;
  expect(await room.send('PATCH', path, { seconds: 60 })).toMatchObject({ title, seconds: 60 });
  const whole = { title, options: [label, 'Juice'], expect: { title } };
  expect((await room.send('PATCH', path, whole)).options).toMatchObject([{ label }, { label: 'Juice' }]);
  expect((await room.attempt('PATCH', path, { title: piled(500, 'b') })).body.field).toBe('title');
  expect((await room.act(poll, 'duplicate')).title).toBe(title);
  expect((await room.send('GET', `${path}/export?format=json&content=polls`)).polls[0].title).toBe(title);
  expect((await room.send('PATCH', '', { title: 'Short', expect: { title: roomTitle } })).title).toBe('Short');
});
