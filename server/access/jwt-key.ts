import { createPublicKey, type JsonWebKey, type KeyObject } from 'node:crypto';
import type { JwtKey } from '../../model/index.ts';
import { invalid } from '../../model/input/parse.ts';
import { Refusal } from '../../model/refusal.ts';
import { saveJwtKey } from '../storage/access.ts';
import type { JwtKeyDoc } from '../storage/access-documents.ts';
import { readRoom, setOnRoom } from '../storage/rooms.ts';
import type { Store } from '../storage/store.ts';

export type VerificationKey = Omit<JwtKeyDoc, '_id'>;

const RSA_BITS = 2048;

/** By a JWK's curve, or else its type. The first is the default. */
const ALGORITHMS: Record<string, string[]> = {
  RSA: ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512'],
  'P-256': ['ES256'],
  'P-384': ['ES384'],
  'P-521': ['ES512'],
  Ed25519: ['EdDSA', 'Ed25519'],
};

function fromSecret(secret: string, algorithm = 'HS256'): VerificationKey {
  if (!algorithm.startsWith('HS')) throw invalid('algorithm', `${algorithm} needs a publicKey, not a secret`);
  // With a public key as the secret, anyone could sign.
  if (/-----BEGIN |"kty"/.test(secret)) throw invalid('secret', 'This is a PEM or JWK key. Give it as publicKey');
  const bytes = Number(algorithm.slice(2)) / 8;
  if (Buffer.byteLength(secret) < bytes)
    throw invalid('secret', `Too short: ${algorithm} needs at least ${bytes} bytes`);
  return { algorithm, jwk: { kty: 'oct', k: Buffer.from(secret).toString('base64url') } };
}

function readPublicKey(given: string | JsonWebKey): { key: KeyObject; jwk: JsonWebKey } {
  // Node would quietly take the public half.
  if (typeof given === 'string' ? given.includes('PRIVATE KEY') : 'd' in given) {
    throw invalid('publicKey', 'This is a private key. Keep it in your app, and give its public key');
  }
  try {
    const key = createPublicKey(typeof given === 'string' ? given : { key: given, format: 'jwk' });
    return { key, jwk: key.export({ format: 'jwk' }) };
  } catch {
    throw invalid('publicKey', 'Not an RSA, EC or Ed25519 public key, as PEM text or a JWK object');
  }
}

function fromPublicKey(given: string | JsonWebKey, wanted?: string): VerificationKey {
  const { key, jwk } = readPublicKey(given);
  const fitting = ALGORITHMS[jwk.crv ?? jwk.kty ?? ''];
  if (!fitting) throw invalid('publicKey', `The curve ${jwk.crv} is not supported`);
  if ((key.asymmetricKeyDetails?.modulusLength ?? RSA_BITS) < RSA_BITS) {
    throw invalid('publicKey', `Too short: an RSA key needs at least ${RSA_BITS} bits`);
  }
  const algorithm = String(wanted ?? (typeof given === 'string' ? undefined : given.alg) ?? fitting[0]);
  if (!fitting.includes(algorithm)) throw invalid('algorithm', `This key is for ${fitting.join(', ')}`);
  return { algorithm, jwk };
}

/** Refuses a key that is weak, private, or not for its algorithm. No refusal repeats the key. */
export function verificationKey(given: JwtKey): VerificationKey {
  if (given.secret !== undefined) return fromSecret(given.secret, given.algorithm);
  return fromPublicKey(given.publicKey as string | JsonWebKey, given.algorithm);
}

/** Everyone who came in under the old key is disconnected, and needs a token under the new one. */
export function replaceJwtKey(store: Store, code: string, key: VerificationKey): Promise<void> {
  return store.transact(async (tx) => {
    const { identity, accessVersion } = await readRoom(tx, code);
    if (identity !== 'jwt') throw new Refusal('conflict', 'Only a room whose identity is `jwt` has such a key.');
    await setOnRoom(tx, code, { accessVersion: accessVersion + 1 });
    await saveJwtKey(tx, code, key);
  });
}
