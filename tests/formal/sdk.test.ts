import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { ballotOf, memoryStorage, pollOf, resultsOf } from 'tallyroom-client';
import { expect, it, vi } from 'vitest';
import { checkBallot, checkBallots } from '../../client-sdk/src/formal.ts';
import { leafHash, levelsOf, pathIn, rootFromPath, rootOf } from '../../model/formal/tree.ts';
import { SECRET, sdkVoter, sign } from '../identity/support.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { rowsOf, useDirectDb } from '../support/database.ts';
import { assembly, treeHash } from './support.ts';

const server = useApp();
const db = useDirectDb(server.mongodbUri);

async function closeBefore(room, poll, ...clients) {
  await room.act(poll, 'close');
  for (const client of clients) await expect.poll(() => pollOf(client.getState(), poll.id).record.root).toBeDefined();
}

it('builds the tree of RFC 6962, in which a path leads to the root only from its own line and place', () => {
  const sha256 = (bytes) => createHash('sha256').update(bytes).digest();
  const property = fc.property(fc.integer({ min: 2, max: 70 }), fc.nat(), (size, drawn) => {
    const [lines, index] = [Array.from({ length: size }, (_, line) => `é${line}`), drawn % size];
    const leaves = lines.map((line) => leafHash(sha256, line));
    const levels = levelsOf(sha256, leaves);
    const [root, path, other] = [treeHash(lines), pathIn(levels, index), (index + 1) % size];
    expect([rootOf(levels), rootFromPath(sha256, leaves[index], { index, size, path })]).toEqual([root, root]);
    expect(rootFromPath(sha256, leaves[other], { index, size, path })).not.toEqual(root);
    expect(rootFromPath(sha256, leaves[index], { index: other, size, path })).not.toEqual(root);
  });
  fc.assert(property, { seed: 6962 });
});

it('keeps the receipt of an ordinary `vote`, and finds the ballot in the count after a reload', async () => {
  const room = await createRoom(server.url);
  const poll = await room.open({ formal: true, maxChoices: 2 });
  const [tea, , water] = optionIds(poll);
  const storage = memoryStorage();
  const first = sdkVoter(room, { storage });
  expect(await checkBallot(first, poll.id)).toEqual({ status: 'none' });
  const { receipt } = await first.vote(poll.id, [water, tea]);
  expect(await checkBallot(first, poll)).toEqual({ status: 'received', receipt });
  first.close();

  const { record } = await room.act(poll, 'close');
  const reloaded = sdkVoter(room, { storage });
  expect(await checkBallot(reloaded, poll)).toEqual({ status: 'counted', receipt, root: record.root });
  expect(ballotOf(reloaded.getState(), poll)).toMatchObject({ status: 'counted', answer: [tea, water] });
});

async function countedBallot() {
  const room = await createRoom(server.url);
  const opened = await room.open({ formal: true });
  const ada = sdkVoter(room, {});
  await ada.vote(opened.id, [optionIds(opened)[0]]);
  await room.act(opened, 'close');
  await expect.poll(() => checkBallot(ada, opened)).toMatchObject({ status: 'counted' });
  return { ada, poll: pollOf(ada.getState(), opened.id), results: resultsOf(ada.getState(), opened) };
}

it('checks the poll and the results that a page has drawn, whatever the client holds by then', async () => {
  const { ada, poll, results } = await countedBallot();
  async function findingFor(drawn) {
    const [{ status, fault }] = await checkBallots(ada, poll, { shown: { poll, results, ...drawn } });
    return fault ?? status;
  }

  expect(await findingFor({})).toBe('counted');
  expect(await findingFor({ poll: { ...poll, record: { ...poll.record, root: 'f'.repeat(64) } } })).toBe('record');
  expect(await findingFor({ poll: { ...poll, title: 'Another question' } })).toBe('question');
  for (const version of [0, results.version]) {
    expect(await findingFor({ results: { ...results, voters: 7, version } })).toBe('results');
  }
  const turnout = { poll: poll.id, voters: 1 };
  expect(await findingFor({ results: undefined })).toBe('received');
  expect(await findingFor({ results: { ...turnout, version: poll.version - 1 } })).toBe('received');
  expect(await findingFor({ results: { ...turnout, version: poll.version } })).toBe('results');
});

it("checks the client's results as they are when the proof arrives", async () => {
  const { ada, poll, results } = await countedBallot();
  let state = ada.getState();
  async function getProof(...part) {
    const proof = await ada.getProof(...part);
    state = { ...state, results: { [poll.id]: { ...results, voters: 7 } } };
    return proof;
  }
  expect(await checkBallot({ ...ada, getState: () => state, getProof }, poll)).toMatchObject({ fault: 'results' });
});

it('stops waiting for results when the server is away, or the signal aborts', async () => {
  const { ada, poll } = await countedBallot();
  const state = { ...ada.getState(), results: {} };
  const behind = { ...ada, getState: () => state };
  const away = Object.assign(new Error('Away'), { temporary: true });
  await expect(checkBallot({ ...behind, getProof: () => Promise.reject(away) }, poll)).rejects.toBe(away);

  const [controller, subscribe] = [new AbortController(), vi.fn(ada.subscribe)];
  const waiting = checkBallots({ ...behind, subscribe }, poll, { signal: controller.signal });
  await expect.poll(() => subscribe).toHaveBeenCalled();
  controller.abort(new Error('Out of date'));
  await expect(waiting).rejects.toThrow('Out of date');
});

it("fetches a lost receipt again with the device's secret, for a token's holder too", async () => {
  const room = await createRoom(server.url, { identity: 'jwt', jwt: { secret: SECRET } });
  const poll = await room.open({ formal: true, kind: 'scale' });
  const [jwt, device] = [await sign(room), 'a secret of this device'];
  const { receipt } = await sdkVoter(room, { jwt, device }).vote(poll, []);
  await room.act(poll, 'close');
  expect(await checkBallot(sdkVoter(room, { jwt, device }), poll)).toMatchObject({ status: 'counted', receipt });
  expect(await checkBallot(sdkVoter(room, { jwt }), poll)).toEqual({ status: 'none' });
});

it('raises the alarm for the one voter whose line is gone', async () => {
  const room = await assembly(server.url, ['Ada', 'Bob']);
  const poll = await room.open({ formal: true, kind: 'scale' });
  const [ada, bob] = room.invites.map(({ token }) => sdkVoter(room, { invite: token }));
  const [, { receipt }] = await Promise.all([ada.vote(poll, 1), bob.vote(poll, 2)]);
  await db.collection('formalBallots').deleteOne({ _id: `${poll.id}:${JSON.parse(receipt.lines[0]).tracker}` });
  expect((await room.audit(poll)).differences).toEqual([{ counter: 'rows', stored: 2, counted: 1 }]);
  await closeBefore(room, poll, ada, bob);
  expect(await checkBallot(ada, poll)).toMatchObject({ status: 'counted' });
  expect(await checkBallot(bob, poll)).toEqual({ status: 'alarm', fault: 'missing', receipt });
  expect(await db.collection('voted').countDocuments(rowsOf(poll.id))).toBe(2);
});

it.each([
  ['question', { title: 'Another question' }],
  ['results', { 'conclusion.mean': 5 }],
  ['record', { 'record.root': 'f'.repeat(64) }],
])("raises the alarm if what the screens show is not the record's %s", async (fault, change) => {
  const room = await createRoom(server.url);
  const poll = await room.open({ formal: true, kind: 'scale' });
  const storage = memoryStorage();
  const voter = sdkVoter(room, { storage });
  await voter.vote(poll, 1);
  await closeBefore(room, poll, voter);
  await db.collection('polls').updateOne({ _id: poll.id }, { $set: change, $inc: { version: 1 } });
  expect(await checkBallot(sdkVoter(room, { storage }), poll)).toMatchObject({ status: 'alarm', fault });
});
