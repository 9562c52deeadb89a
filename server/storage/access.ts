import type { MetaDoc } from '../../model/documents.ts';
import { under } from '../../model/row-ids.ts';
import type { JwtKeyDoc, RevocationDoc } from './access-documents.ts';
import { readByIds, type Scope } from './collections.ts';

// What is read and written to decide who may enter a room.

/** The salt of what is derived from the admin key. */
export async function readSalt({ meta }: Scope): Promise<string> {
  return ((await meta.findOne({ _id: 'tallyroom' })) as MetaDoc).salt;
}

/** By their ids, which are `room:tokenHash`. */
export function readRevocations(scope: Scope, ids: string[]): Promise<Map<string, RevocationDoc>> {
  return readByIds(scope, scope.revocations, ids);
}

export function readRevocationsAfter({ revocations }: Scope, code: string, version: number): Promise<RevocationDoc[]> {
  return revocations.find({ _id: under(code), version: { $gt: version } }).toArray();
}

export function readJwtKey({ jwtKeys, session }: Scope, code: string): Promise<JwtKeyDoc | null> {
  return jwtKeys.findOne({ _id: code }, { session });
}

export async function saveJwtKey(
  { jwtKeys, session }: Scope,
  code: string,
  key: Omit<JwtKeyDoc, '_id'>,
): Promise<void> {
  await jwtKeys.replaceOne({ _id: code }, { algorithm: key.algorithm, jwk: key.jwk }, { session, upsert: true });
}
