import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { EXPORT_CONTENTS, EXPORT_FORMATS } from '../../model/index.ts';
import { createArchive } from '../../server/storage/backup/archive.ts';
import { backUp } from '../../server/storage/backup/back-up.ts';
import { readBackup } from '../../server/storage/backup/contents.ts';
import { openDatabase } from '../../server/storage/connect.ts';
import { type Exhibit, pairedByMoment, pairedByOrder, pairedByValue } from '../formal/pairing.ts';
import { assembly, memberIn, trackerOf } from '../formal/support.ts';
import { adminOf } from '../identity/support.ts';
import { startApp } from '../support/app.ts';
import { overHttp } from '../support/http-voter.ts';
import { startRedis } from '../support/redis.ts';
import { ROUTES } from '../support/routes.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { displayIn, hostIn } from '../support/sockets.ts';
import { createTempFolder } from '../support/temp-folder.ts';
import { useDatabase } from '../support/use-database.ts';
import { receiverFor } from '../webhooks/receiver.ts';

// The order of the options, of the invites and of the votes have nothing to do with each other.
const CHOICES = [9, 2, 12, 5, 0, 7, 13, 3, 10, 6, 1, 11, 4, 8];
const TURNS = [6, 11, 1, 8, 13, 4, 0, 10, 3, 12, 7, 2, 9, 5];
/** Invites before the members', so that their numbers are long enough to follow. */
const ABSENT = 100;
/** And some after, so that no member's number is also a count of the roll, which would lead a search astray. */
const ABSENT_AFTER = 30;

const mongodbUri = useDatabase();
const log: string[] = [];
let [redis, apps] = [undefined, []];

beforeAll(async () => {
  redis = await startRedis();
  const logger = { level: 'trace', stream: { write: (line) => log.push(line) } };
  apps = await Promise.all([0, 1].map(() => startApp(mongodbUri, { redisUrl: redis.url, logger })));
});
afterAll(async () => {
  await Promise.all(apps.map((app) => app.close()));
  await redis.stop();
});

async function read(path: string, key: string, url = apps[0].url) {
  const reply = await fetch(url + path, { headers: { authorization: key } });
  // Names and labels only. The values count work, and now and then one equals an invite's number by chance.
  if (path === '/metrics') return (await reply.text()).replace(/ [\d.]+$/gm, '');
  const bytes = new Uint8Array(await reply.arrayBuffer());
  if (!reply.headers.get('content-type').includes('spreadsheet')) return strFromU8(bytes);
  // Without the markup, whose row numbers would be taken for the invites'.
  return Object.values(unzipSync(bytes))
    .map((part) =>
      strFromU8(part)
        .replaceAll('</row>', '\n')
        .replace(/<[^>]*>/g, ' '),
    )
    .join('\n');
}

async function takeBackup() {
  const folder = createTempFolder();
  onTestFinished(folder.remove);
  const [file, rows] = [join(folder.path, 'backup'), []];
  await openDatabase(mongodbUri, (db) =>
    createArchive(file, new AbortController().signal, (write) => backUp(db, write)).finally(() => db.client.close()),
  );
  await readBackup(file, (some) => rows.push(...some));
  return rows;
}

/**
 * Fourteen members each choose another option, one after the other, while the organiser keeps all that they can get.
 * With `weighted`, each weighs 3 where the absent weigh 1, and every second one's ballot is cast by a proxy.
 */
async function watchVote(fields: object, { weighted = false } = {}) {
  const unique = (name: string) => `${name}-${randomUUID().slice(0, 8)}`;
  const names = Array.from({ length: ABSENT + CHOICES.length + ABSENT_AFTER }, () => unique('member'));
  const isWeighted = (index: number) => weighted && index >= ABSENT && index < ABSENT + CHOICES.length;
  const proxyOf = (index: number) => (isWeighted(index) && index % 2 === 1 ? index - 1 : undefined);
  const room = await assembly(
    apps[0].url,
    names.map((label, index) => ({ label, weight: isWeighted(index) ? 3 : 1, proxy: names[proxyOf(index)] })),
  );
  // The next room's invites have the same numbers, and its backup would hold both.
  onTestFinished(() => room.send('DELETE', ''));
  const exhibits: Exhibit[] = [];
  let votes = 0;
  const keep = (source: string, value: unknown) =>
    exhibits.push({ source, votes, text: typeof value === 'string' ? value : JSON.stringify(value) });

  const client = new Redis(redis.url, { lazyConnect: true });
  const monitor = await client.monitor();
  onTestFinished(() => monitor.disconnect());
  monitor.on('monitor', (_time, command) => keep('Redis', command));
  const hook = await receiverFor(adminOf(room.url), { room: room.code });
  for (const [source, { socket, snapshot }] of Object.entries({
    host: await hostIn(room),
    display: await displayIn(room),
  })) {
    keep(source, snapshot);
    socket.onAny((_event, payload) => keep(source, payload));
  }

  const poll = await room.open({ options: CHOICES.map(() => unique('option')), ...fields });
  const [hostKey, pollPath] = [`Bearer ${room.hostKey}`, `/api/rooms/${room.code}/polls/${poll.id}`];
  const members = room.invites.slice(ABSENT, -ABSENT_AFTER).map((invite, index) => {
    const { id, label } = poll.options[CHOICES[index]];
    return {
      name: invite.label,
      marks: [invite.label, invite.token],
      answer: [id, label],
      invite,
      sender: room.invites[proxyOf(ABSENT + index)] ?? invite,
      device: randomUUID(),
    };
  });
  const inOrder = TURNS.map((index) => members[index]);
  for (const [turn, { invite, sender, device, answer }] of inOrder.entries()) {
    const whose = sender === invite ? {} : { for: invite.id };
    // The member's second tab is on the other process, and so is the organiser, who has opened the member's link.
    const [here, there] = [apps[turn % 2].url, apps[1 - (turn % 2)].url];
    const [phone, tab, link, sendersLink] = await Promise.all([
      memberIn(room, sender, device, here),
      memberIn(room, sender, device, there),
      memberIn(room, invite, undefined, there),
      memberIn(room, sender, undefined, there),
    ]);
    votes += 1;
    // Every third votes over HTTP, with a header that has any other request's reply stored.
    const script = overHttp({ ...room, url: here }, `Invite ${sender.token}`, {
      'tallyroom-device': device,
      'idempotency-key': randomUUID(),
    });
    expect(await (turn % 3 === 0 ? script : phone).vote(poll, [answer[0]], whose)).toMatchObject({ ok: true });
    keep('invite link', await overHttp(room, `Invite ${invite.token}`).state());
    await expect.poll(() => [tab, link].map((each) => each.all('ballot').length), { interval: 5 }).toEqual([1, 1]);
    const guesses = await Promise.all([answer[0], 'wrong'].map((guess) => link.vote(poll, [guess])));
    expect(guesses[0]).toEqual(guesses[1]);
    keep('invite link', { ...link.snapshot, heard: link.heard, guesses });
    const told = await sendersLink.send('entitlements', { poll: poll.id });
    const asSender = await sendersLink.vote(poll, [answer[0]], whose);
    keep('invite link', { ...sendersLink.snapshot, heard: sendersLink.heard, told, asSender });
    for (const each of [phone, tab, link, sendersLink]) each.socket.close();
    for (const path of ['', '/export?content=all&format=json']) keep('API', await read(pollPath + path, hostKey));
  }

  await room.act(poll, 'close');
  const paths = ROUTES.filter(({ method }) => method === 'GET').map(({ path }) =>
    path.replace(':code', room.code).replace(':poll', poll.id),
  );
  for (const path of paths.filter((each) => !each.includes(':'))) {
    for (const key of [hostKey, `Bearer ${ADMIN_KEY}`])
      keep(path.startsWith(pollPath) ? path.slice(pollPath.length + 1) : 'API', await read(path, key));
  }
  for (const query of EXPORT_CONTENTS.flatMap((content) =>
    EXPORT_FORMATS.map((format) => `content=${content}&format=${format}`),
  )) {
    keep('export', await read(`/api/rooms/${room.code}/export?${query}`, hostKey));
  }
  for (const { invite } of members) {
    const link = await memberIn(room, invite);
    keep('invite link', { ...link.snapshot, loaded: await link.send('load', { poll: poll.id }) });
  }
  await expect.poll(() => hook.requests.length).toBe(2);
  for (const request of hook.requests) keep('webhook', request);
  for (const { url } of apps) keep('metrics', await read('/metrics', `Bearer ${ADMIN_KEY}`, url));
  keep('logs', log.join(''));
  for (const row of await takeBackup()) keep('backup', row);

  const from = (source: string) => exhibits.filter((exhibit) => exhibit.source === source);
  const byValue = (some = exhibits) => pairedByValue(members, some);
  const [byOrder, byMoment] = [pairedByOrder([members, inOrder], exhibits), pairedByMoment(inOrder, exhibits)];
  return { poll, members, exhibits, from, byValue, byOrder, byMoment, everyone: members.map(({ name }) => name) };
}

describe('7. The organiser cannot learn a secret vote', () => {
  it.each([
    ['', {}, {}],
    [', with weights and proxies', { named: false }, { weighted: true }],
  ])(
    'from a host or admin key, an invite link, an export, a webhook, the metrics, the logs, Redis or a backup%s',
    async (_, fields, roll) => {
      const { poll, members, exhibits, from, byValue, byOrder, byMoment } = await watchVote(
        { formal: true, ...fields },
        roll,
      );
      const textOf = (some) => some.map(({ text }) => text).join('\n');
      const [{ name, answer }] = members;
      const holds = {
        host: answer[0],
        record: answer[0],
        voted: name,
        export: answer[1],
        webhook: answer[0],
        Redis: poll.id,
      };
      const more = { 'invite link': 'elsewhere', metrics: 'tallyroom_', logs: 'listening', backup: 'formalBallots' };
      for (const [source, word] of Object.entries({ ...holds, ...more }))
        expect(textOf(from(source)), source).toContain(word);

      expect({ byValue: byValue(), byOrder, byMoment }).toEqual({ byValue: [], byOrder: [], byMoment: [] });

      // A tracker leads to an answer. Only the device's secret gives it, and nothing that the organiser holds serves for that.
      const words = new Set(textOf(exhibits).match(/[\w-]{16,}/g));
      for (const { invite, device } of members) {
        expect([words.has(trackerOf(device, poll, invite.id)), words.has(device)]).toEqual([true, false]);
      }
      expect([...words].filter((word) => words.has(trackerOf(word, poll, members[0].invite.id)))).toEqual([]);
    },
  );

  it('as they can in an ordinary poll, by each of the three searches', async () => {
    const { from, byValue, byOrder, byMoment, everyone } = await watchVote({});
    expect([byValue(), byValue(from('backup'))]).toEqual([everyone, everyone]);
    expect(byOrder).toEqual(expect.arrayContaining(['Redis', 'backup']));
    expect(byMoment).toHaveLength(everyone.length - 1);
  });
});
