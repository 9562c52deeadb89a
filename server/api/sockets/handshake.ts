import { z } from 'zod';
import type { Credential } from '../../../model/index.ts';
import { invalid, parse } from '../../../model/input/parse.ts';
import { parseJoinCode } from '../../access/join-code.ts';

const key = z.string().min(1).max(512);
const secret = z.string().min(16).max(128);
const credentials = {
  voter: secret,
  invite: key,
  jwt: z.string().min(1).max(8192),
  hostKey: key,
  displayKey: key,
};
const handshake = z
  .object(credentials)
  .partial()
  .extend({ room: z.string().max(64), device: secret.optional() });

export function parseHandshake(auth: unknown): { code: string; credential: Credential } {
  const { room, device, ...credential } = parse(handshake, auth, 'auth');
  if (Object.keys(credential).length !== 1) {
    throw invalid('auth', `Give exactly one of ${Object.keys(credentials).join(', ')}`);
  }
  return {
    code: parseJoinCode(room),
    credential: (credential.invite && device ? { ...credential, device } : credential) as Credential,
  };
}
