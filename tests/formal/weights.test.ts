import { LIMITS } from 'tallyroom-client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { EXTRA_ROWS_PER_BATCH } from '../../server/rooms/formal/voting.ts';
import { optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { displayIn } from '../support/sockets.ts';
import { verifyFromTheDocs } from './second-verifier.ts';
import { assembly, download, memberIn, sha256, trackerOf } from './support.ts';

const server = useApp();
const db = useDirectDb(server.mongodbUri);
const formal = true;
const UNEQUAL = [{ label: 'Ada', weight: 3 }, { label: 'Bob', weight: 2 }, 'Cy'];
const refusal = (reason: string) => ({ status: 409, body: { code: 'conflict', reason } });
const membersIn = (room) => Promise.all(room.invites.map((invite) => memberIn(room, invite)));
const exported = async (room, content: string) =>
  (await room.send('GET', `/export?content=${content}&format=json`))[content];

describe('weights', () => {
  it('are lines with unrelated trackers in a vote without names, and stay as they were at the opening', async () => {
    const room = await assembly(server.url, UNEQUAL);
    const poll = await room.open({ formal, named: false });
    const roll = '{"name":"Ada","weight":3}\n{"name":"Bob","weight":2}\n{"name":"Cy","weight":1}\n';
    expect(poll.roll).toEqual({ members: 3, weight: 6, hash: sha256(roll), weightsDiffer: true });
    await room.send('PATCH', '/invites/1', { weight: 9, label: 'Ada King' });

    const [[tea, coffee], [ada, bob], display] = [optionIds(poll), await membersIn(room), await displayIn(room)];
    expect((await ada.send('entitlements', { poll: poll.id })).entitlements).toEqual([{ name: 'Ada', weight: 3 }]);
    const { receipt } = await ada.vote(poll, [tea]);
    const line = (row: number) => JSON.stringify({ tracker: trackerOf(ada.device, poll, '1', row), answer: [tea] });
    expect(receipt.lines).toEqual([0, 1, 2].map(line));
    expect((await ada.vote(poll, [tea])).receipt).toEqual(receipt);
    await bob.vote(poll, []);
    await expect
      .poll(() => display.results(poll))
      .toEqual({ poll: poll.id, version: expect.any(Number), voters: 2, weight: 5 });
    expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 2, ballots: 5 });

    await room.act(poll, 'close');
    const [record, voted] = await Promise.all(
      ['record', 'voted'].map((what) => download(room, poll, what, `Bearer ${room.hostKey}`)),
    );
    const { results } = verifyFromTheDocs(record.text, [JSON.stringify(receipt)], voted.text);
    expect(results).toMatchObject({ voters: 2, weight: 5, blank: 2, counts: { [tea]: 3, [coffee]: 0 } });
    expect(await exported(room, 'results')).toEqual(
      expect.arrayContaining(
        [
          { answer: 'Tea', value: 3, percent: 60, outOf: 5 },
          { measure: 'blank', value: 2, percent: 40, outOf: 5 },
          { measure: 'voters', value: 2 },
          { measure: 'weight cast', value: 5 },
          { measure: 'weight of the roll', value: 6 },
        ].map((row) => expect.objectContaining(row)),
      ),
    );
    expect(await exported(room, 'ballots')).toHaveLength(5);
  });

  it('stand beside the name in a vote by name, however large', async () => {
    const room = await assembly(server.url, [{ label: 'Ada', weight: LIMITS.weight }, 'Bob']);
    const draft = await room.draft({ formal, kind: 'scale', named: false });
    expect(await room.attempt('POST', `/polls/${draft.id}/open`)).toMatchObject(refusal('weight_too_large'));
    await room.send('PATCH', `/polls/${draft.id}`, { named: true });
    const poll = await room.act(draft, 'open');
    const [ada, bob] = await membersIn(room);
    const line = { tracker: trackerOf(ada.device, poll, '1'), answer: 5, name: 'Ada', weight: LIMITS.weight };
    expect((await ada.vote(poll, 5)).receipt.lines).toEqual([JSON.stringify(line)]);
    await bob.vote(poll, 1);
    await room.act(poll, 'close');
    expect(await room.results(poll)).toMatchObject({ voters: 2, weight: LIMITS.weight + 1, median: 5 });
    expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 2 });
    const csv = await download(room, poll, 'export?content=ballots&format=csv', `Bearer ${room.hostKey}`);
    expect(csv.text).toMatch(/"Name","Weight"/);
    expect(csv.text).toMatch(/"Ada",1000000000/);
  });

  it('do not count in an ordinary poll', async () => {
    const room = await assembly(server.url, UNEQUAL);
    const poll = await room.open();
    const [[tea], [ada]] = [optionIds(poll), await membersIn(room)];
    await ada.vote(poll, [tea]);
    expect(await room.results(poll)).toMatchObject({ voters: 1, counts: { [tea]: 1 } });
  });

  it('are spread over transactions when many heavy members vote at once', async () => {
    const roll = Array.from({ length: 7 }, (_, index) => ({ label: `Fund ${index}`, weight: LIMITS.secretWeight }));
    const room = await assembly(server.url, roll);
    const poll = await room.open({ formal, kind: 'scale' });
    const members = await membersIn(room);
    const changes = db.collection('polls').watch([{ $match: { 'documentKey._id': poll.id } }]);
    onTestFinished(() => changes.close());
    await changes.tryNext();
    const replies = await Promise.all(members.map((member) => member.vote(poll, 3)));
    expect(replies.map(({ receipt }) => receipt.lines.length)).toEqual(Array(7).fill(LIMITS.secretWeight));
    for (let before = 0; before < 7 * (LIMITS.secretWeight - 1); ) {
      const { extraWeight } = (await changes.next()).updateDescription.updatedFields;
      expect(extraWeight - before).toBeLessThanOrEqual(EXTRA_ROWS_PER_BATCH);
      before = extraWeight;
    }
    expect((await room.act(poll, 'close')).record.state).toBe('writing');
    expect(await room.results(poll)).toMatchObject({ voters: 7, weight: 7000, mean: 3 });
  });
});

describe('where weights differ, the host must choose for or against names', () => {
  it('before an opening, by Next too, and for a copy', async () => {
    const room = await assembly(server.url, UNEQUAL);
    const draft = await room.draft({ formal });
    await room.send('PATCH', `/polls/${draft.id}`, { title: 'Reworded' });
    const copy = await room.act(draft, 'duplicate');
    for (const path of [`/polls/${draft.id}/open`, `/polls/${copy.id}/open`, '/next']) {
      expect(await room.attempt('POST', path), path).toMatchObject(refusal('weights_differ'));
    }
    await room.send('PATCH', `/polls/${draft.id}`, { named: false });
    await room.send('PATCH', `/polls/${draft.id}`, { title: 'Reworded again' });
    expect(await room.act(await room.act(draft, 'open'), 'rerun')).toMatchObject({ status: 'open', named: false });
  });

  it('also for a poll that was without names while it was not formal', async () => {
    const room = await assembly(server.url, UNEQUAL);
    const edits = [{ formal }, { kind: 'scale', title: 'How far?', formal }];
    for (const [named, edit] of [
      [false, edits[0]],
      [false, edits[1]],
      [true, edits[1]],
    ]) {
      const draft = await room.draft({ named });
      await room.send('PATCH', `/polls/${draft.id}`, edit);
      expect(await room.attempt('POST', `/polls/${draft.id}/open`)).toMatchObject(refusal('weights_differ'));
    }
  });

  it('also after an export and an import', async () => {
    const room = await assembly(server.url, UNEQUAL);
    await room.draft({ formal });
    const headers = { authorization: `Bearer ${room.hostKey}`, 'content-type': 'text/csv' };
    const api = `${room.url}/api/rooms/${room.code}`;
    const body = await (await fetch(`${api}/export?content=polls&format=csv`, { headers })).text();
    const { polls } = await (await fetch(`${api}/import`, { method: 'POST', headers, body })).json();
    expect(await room.attempt('POST', `/polls/${polls[0].id}/open`)).toMatchObject(refusal('weights_differ'));
  });

  it('for another round, if they have come to differ since the last', async () => {
    const room = await assembly(server.url, [
      { label: 'Ada', weight: 2 },
      { label: 'Bob', weight: 2 },
    ]);
    const poll = await room.open({ formal });
    expect(poll.roll).not.toHaveProperty('weightsDiffer');
    await room.send('PATCH', '/invites/1', { weight: 5 });
    expect(await room.attempt('POST', `/polls/${poll.id}/rerun`)).toMatchObject(refusal('weights_differ'));
    expect((await room.send('GET', '/polls')).polls).toMatchObject([{ status: 'open' }]);
    expect(await room.act(poll, 'rerun?named=true')).toMatchObject({ named: true, round: 2, roll: { weight: 7 } });
  });
});
