import { generateKeyPairSync } from 'node:crypto';
import { UnsecuredJWT } from 'jose';
import { memoryStorage, TallyroomError } from 'tallyroom-client';
import { expect, it } from 'vitest';
import { call, createRoom, hostOf, optionIds } from '../support/api.ts';
import { useTwoApps } from '../support/cluster.ts';
import { useDirectDb } from '../support/database.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { useDatabase } from '../support/use-database.ts';
import { adminOf, enter, forbidden, SECRET, sdkVoter, sign } from './support.ts';

const cluster = useTwoApps(useDatabase());
const db = useDirectDb(cluster.mongodbUri);

const jwtRoom = (jwt: object = { secret: SECRET }) => createRoom(cluster.a, { identity: 'jwt', jwt });
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const pem = (key) => key.export({ format: 'pem', type: key.type === 'public' ? 'spki' : 'pkcs8' });
const rsa = generateKeyPairSync('rsa', { modulusLength: 2048 });
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const ed = generateKeyPairSync('ed25519');

it('makes one voter of a subject, whatever the token', async () => {
  const room = await jwtRoom();
  const poll = await room.open();
  for (const [index, sub] of ['ada', 'ada', 'bo'].entries()) {
    const voter = await enter(room, { jwt: await sign(room, { sub, jti: `${index}` }) }, index ? cluster.b : cluster.a);
    await voter.vote(poll, [optionIds(poll)[index]], { seq: index + 1 });
  }
  expect(Object.values((await room.results(poll)).counts)).toEqual([0, 1, 1]);
});

it('refuses each kind of wrong token, and spares a right one that arrives with them', async () => {
  const room = await jwtRoom();
  const claims = [
    { aud: 'OTHER2' },
    { aud: undefined },
    { exp: undefined },
    { sub: undefined },
    { sub: '' },
    { sub: 7 },
  ];
  const tokens = await Promise.all([
    ...claims.map((each) => sign(room, each)),
    sign(room, { nbf: inSeconds(300) }),
    sign(room, {}, Buffer.from(`${SECRET}!`)),
    sign(room, {}, Buffer.from(SECRET), 'HS384'),
    new UnsecuredJWT({ sub: 'ada', aud: room.code, exp: inSeconds(60) }).encode(),
    'nonsense',
  ]);
  const refused = (credential, reason) => expect(enter(room, credential)).rejects.toMatchObject(forbidden(reason));
  await Promise.all([
    ...tokens.map((jwt) => refused({ jwt }, 'jwt_invalid')),
    ...[-1, -600].map(async (age) => refused({ jwt: await sign(room, { exp: inSeconds(age) }) }, 'jwt_expired')),
    refused({ voter: 'a-secret-of-sixteen-or-more' }, 'jwt_required'),
    sign(room, { nbf: inSeconds(20) }).then((jwt) => enter(room, { jwt })),
  ]);
});

it.each([
  ['RS256', rsa, { publicKey: pem(rsa.publicKey) }],
  ['PS512', rsa, { publicKey: { ...rsa.publicKey.export({ format: 'jwk' }), alg: 'PS512' } }],
  ['ES256', ec, { publicKey: ec.publicKey.export({ format: 'jwk' }) }],
  ['EdDSA', ed, { publicKey: pem(ed.publicKey) }],
  ['Ed25519', ed, { publicKey: pem(ed.publicKey), algorithm: 'Ed25519' }],
])('checks %s against a public key, which never serves as a secret', async (alg, pair, key) => {
  const room = await jwtRoom(key);
  await enter(room, { jwt: await sign(room, {}, pair.privateKey, alg) });
  const jwt = await sign(room, {}, Buffer.from(pem(pair.publicKey)));
  await expect(enter(room, { jwt })).rejects.toMatchObject(forbidden('jwt_invalid'));
});

it.each([
  ['at least 32 bytes', { secret: 'x'.repeat(31) }],
  ['at least 64 bytes', { secret: SECRET, algorithm: 'HS512' }],
  ['as publicKey', { secret: pem(ec.publicKey) }],
  ['private key', { publicKey: pem(ec.privateKey) }],
  ['private key', { publicKey: ec.privateKey.export({ format: 'jwk' }) }],
  ['2048 bits', { publicKey: pem(generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey) }],
  ['is for ES256', { publicKey: pem(ec.publicKey), algorithm: 'HS256' }],
  ['PEM text', { publicKey: 'nonsense' }],
  ['exactly one', {}],
])('refuses a key, saying "%s"', async (cause, jwt) => {
  const reply = await call(`${cluster.a}/api/rooms`, 'POST', ADMIN_KEY, { title: 'A', identity: 'jwt', jwt });
  expect(reply).toMatchObject({ status: 400, body: { message: expect.stringContaining(cause) } });
});

it('shows a secret of its own making once, copies it to a duplicate, and deletes it with the room', async () => {
  const room = await createRoom(cluster.a, { identity: 'jwt' });
  const key = Buffer.from(room.jwtSecret);
  const { snapshot } = await enter(room, { jwt: await sign(room, {}, key) });
  const copy = hostOf(room.url, await adminOf(room.url).duplicateRoom(room.code));
  const seen = JSON.stringify([
    snapshot,
    copy,
    await room.send('GET', ''),
    await db.collection('rooms').find().toArray(),
  ]);
  for (const form of [room.jwtSecret, key.toString('base64url')]) expect(seen).not.toContain(form);

  await expect(enter(copy, { jwt: await sign(room, {}, key) })).rejects.toMatchObject(forbidden('jwt_invalid'));
  await room.send('DELETE', '');
  expect(await db.collection('jwtKeys').findOne({ _id: room.code })).toBeNull();
  await enter(copy, { jwt: await sign(copy, {}, key) });
});

it('lets only the admin replace the key, which disconnects voters and keeps their ballots', async () => {
  const room = await jwtRoom();
  const [poll, jwt] = [await room.open(), await sign(room)];
  const before = await enter(room, { jwt }, cluster.b);
  await before.vote(poll, [optionIds(poll)[0]]);
  expect(await room.attempt('PUT', '/keys/jwt', { secret: SECRET })).toMatchObject({ status: 403 });

  await adminOf(room.url).replaceJwtKey(room.code, { publicKey: pem(ed.publicKey) });
  await expect.poll(() => before.socket.connected).toBe(false);
  await expect(enter(room, { jwt }, cluster.b)).rejects.toMatchObject(forbidden('jwt_invalid'));
  const after = await enter(room, { jwt: await sign(room, {}, ed.privateKey, 'EdDSA') }, cluster.b);
  expect(after.snapshot.ballots).toHaveLength(1);
});

it('fetches a token for each connect: after a failure, an expired one, and an expiry while connected', async () => {
  const room = await jwtRoom();
  const poll = await room.open();
  const lives = [undefined, -5, 3, 600];
  async function jwt() {
    const life = lives.shift();
    if (!life) throw new Error('The app is away');
    return sign(room, { exp: inSeconds(life) });
  }
  const client = sdkVoter(room, { jwt });
  await client.vote(poll.id, [optionIds(poll)[0]]);
  await expect.poll(() => [lives, client.getState().status]).toEqual([[], 'connected']);
  expect(await room.results(poll)).toMatchObject({ voters: 1 });
});

it('takes a wrong token, an expired one that cannot be renewed, and a sign-out as final', async () => {
  const room = await jwtRoom();
  const signedOut = new TallyroomError({ code: 'forbidden', message: 'Signed out' });
  const joining = (jwt) => expect(sdkVoter(room, { jwt }).ready).rejects;
  await joining(() => sign(room, { aud: 'OTHER2' })).toMatchObject(forbidden('jwt_invalid'));
  await joining(await sign(room, { exp: 1 })).toMatchObject(forbidden('jwt_expired'));
  await joining(() => Promise.reject(signedOut)).toBe(signedOut);
});

it("never sends one user's pending vote as another's, from storage or from a running client", async () => {
  const room = await jwtRoom();
  const [poll, storage] = [await room.open(), memoryStorage()];
  let user = 'zoë';
  const jwt = () => sign(room, { sub: user });
  const first = sdkVoter(room, { jwt, storage });
  await first.ready;
  user = 'bo';
  const pending = new Promise((resolve) => {
    const stop = first.subscribe(({ status }) => {
      if (status !== 'reconnecting') return;
      stop();
      resolve(first.vote(poll.id, [optionIds(poll)[0]]));
    });
  });
  const outcome = expect(pending).rejects.toMatchObject({ code: 'closed' });
  await adminOf(room.url).replaceJwtKey(room.code, { secret: SECRET });
  await outcome;

  const second = sdkVoter(room, { jwt, storage });
  await second.ready;
  expect(second.getState().ballots).toEqual({});
  user = 'zoë';
  sdkVoter(room, { jwt, storage });
  await expect.poll(() => room.results(poll)).toMatchObject({ voters: 1 });
  expect((await enter(room, { jwt: await jwt() })).snapshot.ballots).toHaveLength(1);
});
