import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { assembly, download, memberIn } from '../formal/support.ts';
import { optionIds } from '../support/api.ts';
import { useDirectDb } from '../support/database.ts';
import { doubleClick } from './double-click.ts';
import { button, hostPages, pollsOf } from './host-support.ts';
import { accessibilityFaults, PHONE, usePages } from './support.ts';

const site = usePages();
const db = useDirectDb(site.mongodbUri);
const { openHost, loseNextReply } = hostPages(site);

const ACKNOWLEDGEMENT = /^43/;
const ROLL = [
  'Ada Okafor',
  { label: 'Bob Lindqvist', weight: 3, proxy: 'Ada Okafor' },
  { label: 'Cy Moreau', weight: 2, proxy: 'Ada Okafor' },
  { label: 'Di Tanaka', proxy: 'Ada Okafor' },
  { label: 'Ed Novak', proxy: 'Ada Okafor' },
  'Flo Haddad',
];
/** A name in a sentence stands between marks that keep its direction apart. */
const named = (text: string) => text.replace(/<(.+?)>/g, '\u2068$1\u2069');
const see = (page, text: string) => page.getByText(named(text)).first().waitFor();
const phoneOf = (room, index: number) =>
  site.open(`/r/${room.code}#${room.invites[index].token}`, { ...PHONE, intercepted: true });
const rowOf = (page, name: string) => page.locator('.held-ballots > ul > li', { hasText: name });

async function voteUntilCounted(phone, room, poll) {
  await button(phone, 'Tea').click();
  await button(phone, 'Confirm').click();
  await see(phone, 'Your ballot is cast');
  await room.act(poll, 'close');
  await see(phone, 'Your ballot is in the count');
}

async function saved(page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, named(name)).first().click()]);
  return JSON.parse(await readFile(await file.path(), 'utf8'));
}

it('asks the host about names at Next, and lets a proxy cast ballots one by one and alike', async () => {
  const room = await assembly(site.url, ROLL);
  await room.draft({ formal: true, title: 'Who should chair?', options: ['Amara', 'Jonas', 'Mei'] });
  const [host, display, ada, bob] = await Promise.all([
    openHost(room),
    site.display(room),
    phoneOf(room, 0),
    phoneOf(room, 1),
  ]);
  await host.keyboard.press('PageDown');
  const question = host.getByRole('dialog', { name: 'Vote by name, or without names?' });
  await button(question, 'Open voting').click();
  expect(await accessibilityFaults(host)).toEqual([]);
  expect(await pollsOf(room)).toMatchObject([{ status: 'draft' }]);
  await question.getByLabel('Without names').check();
  await loseNextReply(host, '**/next');
  await doubleClick(button(question, 'Open voting'));
  await question.waitFor({ state: 'detached' });
  const [poll] = await pollsOf(room);
  expect(poll).toMatchObject({ status: 'open', named: false });

  await see(bob, 'Your ballot has a weight of 3. <Ada Okafor> holds your proxy.');
  await see(bob, 'the totals may show how you voted');
  await button(ada, 'Cast all 5 alike').waitFor();
  expect(await accessibilityFaults(ada)).toEqual([]);
  await button(ada, named('Vote as <Ada Okafor>')).click();
  await button(ada, 'Mei').click();
  await button(ada, 'Confirm').click();
  await button(ada, named('Vote as <Bob Lindqvist>')).click();
  await button(ada, 'Cast a blank ballot').click();
  await see(ada, 'the totals may show how you voted');
  for (const page of [host, display, ada, bob]) expect(await page.getByText(/secret/i).count()).toBe(0);
  await doubleClick(button(ada, 'Confirm'));
  await see(ada, 'Ballots cast on this device: 2');
  await see(bob, '<Ada Okafor> has cast your ballot as your proxy');
  await bob.reload();
  await see(bob, '<Ada Okafor> has cast your ballot as your proxy');

  await button(ada, 'Cast the other 3 alike').click();
  await button(ada, 'Jonas').click();
  const [amara, jonas, mei] = optionIds(poll);
  await (await memberIn(room, room.invites[3])).vote(poll, [amara]);
  await expect.poll(() => ada.locator('.held-members bdi').allTextContents()).toEqual(['Cy Moreau', 'Ed Novak']);
  expect(await accessibilityFaults(ada)).toEqual([]);
  await button(ada, 'Confirm').click();
  await see(ada, 'Ballots cast on this device: 4');
  await see(rowOf(ada, 'Di Tanaka'), 'has cast their own ballot');
  for (const page of [host, display]) {
    await see(page, 'Members who voted: 5 of 6');
    await see(page, 'By weight: 8 of 9');
  }

  await room.act(poll, 'close');
  await ada.reload();
  await see(ada, 'Every ballot cast on this device is in the count');
  expect(await accessibilityFaults(ada)).toEqual([]);
  expect(await room.results(poll)).toMatchObject({ blank: 3, counts: { [amara]: 1, [jonas]: 3, [mei]: 1 } });
  const { lines } = await saved(ada, 'Save receipt for <Cy Moreau>');
  expect(lines.map((line) => JSON.parse(line).answer)).toEqual([[jonas], [jonas]]);
});

it('casts all alike once when the line breaks halfway and the page is reloaded, and raises the alarm for any', async () => {
  const room = await assembly(site.url, ROLL);
  const poll = await room.open({ formal: true, named: false, kind: 'ranking', options: ['Tea', 'Coffee'] });
  const ada = await phoneOf(room, 0);
  // Of five votes, one is answered, one is stored unanswered, and three never arrive.
  let [down, votes] = [false, 0];
  await ada.routeWebSocket(/./, (page) => {
    if (down) return void page.close();
    const server = page.connectToServer();
    let acknowledged = 0;
    page.onMessage((message) => {
      if (String(message).includes('["vote"') && ++votes > 2 && votes <= 5) return;
      server.send(message);
    });
    server.onMessage((message) => {
      const isReceipt = ACKNOWLEDGEMENT.test(String(message)) && String(message).includes('"receipt"');
      if (!isReceipt || votes > 5 || ++acknowledged < 2) return page.send(message);
      down = true;
      void Promise.all([page.close(), server.close()]);
    });
  });
  await ada.route(/transport=polling/, (route) => (down ? route.abort() : route.continue()));
  await ada.reload();
  await button(ada, 'Cast all 5 alike').click();
  await ada.getByRole('button', { name: 'Coffee' }).click();
  await button(ada, 'Send').click();
  await button(ada, 'Confirm').click();
  await expect.poll(() => ada.locator('.held-outcome [data-status=waiting]').count()).toBe(4);
  await (await memberIn(room, room.invites[4])).vote(poll, []);
  ada.once('framenavigated', () => {
    down = false;
  });
  await ada.reload();
  await see(ada, 'Ballots cast on this device: 4');
  await see(ada.getByRole('alert'), 'Not counted. <Ed Novak> has cast this ballot.');
  expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 5, ballots: 8 });

  const receipt = await saved(ada, 'Save receipt for <Bob Lindqvist>');
  await db.collection('formalBallots').deleteOne({ _id: `${poll.id}:${JSON.parse(receipt.lines[2]).tracker}` });
  await room.open({ title: 'Lunch?' });
  await ada.getByRole('heading', { name: 'Lunch?' }).waitFor();
  await room.act(poll, 'close');
  const alarm = ada.getByRole('alert').filter({ hasText: 'is not in the count as you cast it' });
  await see(alarm, 'Ballot of <Bob Lindqvist>');
  expect(await alarm.getByRole('button').count()).toBe(1);
  expect(await saved(ada, 'Save receipt for <Bob Lindqvist>')).toEqual(receipt);
});

it('does not prove a counted ballot again when the talk moves on, or when its voter looks back', async () => {
  const room = await assembly(site.url, [{ label: 'Ada', weight: 250 }, 'Bob']);
  const poll = await room.open({ formal: true, named: false, title: 'What to drink?' });
  const ada = await phoneOf(room, 0);
  let proofs = 0;
  ada.on('websocket', (socket) => socket.on('framesent', ({ payload }) => payload.includes('"trackers"') && proofs++));
  await ada.reload();
  await voteUntilCounted(ada, room, poll);
  const first = proofs;
  expect(first).toBeGreaterThanOrEqual(3);

  await room.open({ title: 'Lunch?' });
  await ada.getByRole('heading', { name: 'Lunch?' }).waitFor();
  await button(ada, 'Earlier').click();
  await ada.getByRole('button', { name: /What to drink/ }).click();
  await see(ada, 'Your ballot is in the count');
  expect(proofs).toBe(first);
});

it('raises the alarm for false results that a server swaps for the true ones just as the proof arrives', async () => {
  const room = await assembly(site.url, ['Ada', 'Bob']);
  const poll = await room.open({ formal: true });
  const ada = await phoneOf(room, 0);
  let show: (results: object) => void;
  let aroundProof: ((send: () => void) => void) | undefined;
  await ada.routeWebSocket(/./, (page) => {
    show = (results) => page.send(`42${JSON.stringify(['results', results])}`);
    page.connectToServer().onMessage((message) => {
      const send = () => page.send(message);
      if (aroundProof && String(message).includes('"proof"')) aroundProof(send);
      else send();
    });
  });
  await ada.reload();
  await voteUntilCounted(ada, room, poll);

  const truth = await room.results(poll);
  const lie = { ...truth, counts: { ...truth.counts, [optionIds(poll)[1]]: 7 } };
  aroundProof = (send) => {
    aroundProof = undefined;
    show(truth);
    send();
    show(lie);
  };
  show(lie);
  await see(ada.getByRole('alert'), 'The results on screen are not those in the signed record.');
  expect(aroundProof).toBeUndefined();

  // Results of version 0 always replace those that a phone has, though they seem to lag behind the poll.
  show(truth);
  await see(ada, 'Your ballot is in the count');
  show({ ...lie, version: 0 });
  await see(ada.getByRole('alert'), 'The results on screen are not those in the signed record.');
});

it('shows a phone only the round that its verdict is about, and the display both', async () => {
  const room = await assembly(site.url, ['Ada', 'Bob']);
  const first = await room.open({ formal: true });
  const [ada, display] = await Promise.all([phoneOf(room, 0), site.display(room)]);
  await room.act(first, 'rerun');
  await see(ada, 'Round 2');
  await voteUntilCounted(ada, room, (await pollsOf(room))[1]);
  await expect.poll(() => display.locator('.chart-rounds > .chart').count()).toBe(2);
  expect(await ada.locator('.chart-rounds > .chart').count()).toBe(1);
});

it('asks at Run again once weights have come to differ, and says why a great weight needs names', async () => {
  const room = await assembly(site.url, ['Ada', 'Bob']);
  await room.act(await room.open({ formal: true }), 'close');
  await room.send('PATCH', '/invites/1', { weight: 2500 });
  const [host, ada, bob] = await Promise.all([openHost(room), phoneOf(room, 0), phoneOf(room, 1)]);
  await button(host, 'Run again').click();
  await host.getByRole('dialog').locator('[type=submit]').click();
  const question = host.getByRole('dialog', { name: 'Vote by name, or without names?' });
  await question.getByLabel('Without names').check();
  await button(question, 'Open voting').click();
  await see(question, 'Without names, a weight can be at most 1000, and “Ada” has 2500.');
  await question.getByLabel('By name').check();
  await button(question, 'Open voting').click();

  await see(bob, 'Your name and your answer go into a public record.');
  expect(await bob.locator('.formal-terms').count()).toBe(0);
  await see(ada, 'Your ballot has a weight of 2,500.');
  await button(ada, 'Tea').click();
  await button(ada, 'Confirm').click();
  await see(ada, 'Your ballot is cast');
  const [, round] = await pollsOf(room);
  await room.act(round, 'close');
  await see(ada, 'Your ballot is in the count');
  expect(JSON.parse((await download(room, round, 'record')).lines[1])).toMatchObject({ name: 'Ada', weight: 2500 });
});

it('takes no tick that was undone in the editor for the choice about names', async () => {
  const room = await assembly(site.url, ROLL);
  await room.draft();
  const host = await openHost(room);
  await button(host, 'Edit').click();
  await host.getByLabel('Named answers').check();
  await host.getByLabel('Named answers').uncheck();
  await host.getByLabel('Formal vote').check();
  expect(await host.getByText(/secret/i).count()).toBe(0);
  await button(host, 'Save').click();
  await host.locator('.poll-actions').getByRole('button', { name: 'Open voting' }).click();
  await host.getByRole('dialog', { name: 'Vote by name, or without names?' }).waitFor();
});
