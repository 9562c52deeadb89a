import { SignJWT } from 'jose';
import { createAdminApi, createHostApi, createVoterClient } from 'tallyroom-client';
import { onTestFinished } from 'vitest';
import { ADMIN_KEY } from '../support/server-process.ts';
import { connect } from '../support/sockets.ts';

export const SECRET = 'a secret of well over thirty-two bytes, for tests';

export const adminOf = (url) => createAdminApi(url, ADMIN_KEY);
export const hostApiOf = (room) => createHostApi(room.url, room.code, room.hostKey);
export const enter = (room, credential, url = room.url) => connect(url, { room: room.code, ...credential });
export const forbidden = (reason) => ({ code: 'forbidden', reason });

export function sign(room, claims = {}, key: unknown = Buffer.from(SECRET), alg = 'HS256') {
  const exp = Math.floor(Date.now() / 1000) + 600;
  return new SignJWT({ sub: 'ada', aud: room.code, exp, ...claims }).setProtectedHeader({ alg }).sign(key);
}

export function sdkVoter(room, options) {
  const client = createVoterClient(room.url, room.code, options);
  onTestFinished(client.close);
  return client;
}
