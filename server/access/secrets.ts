import { createHash, createHmac, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';

export function randomText(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
}

export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}

export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('base64url');
}

export function keyMatches(key: string, hash: string): boolean {
  return timingSafeEqual(Buffer.from(hashKey(key)), Buffer.from(hash));
}

/** Derived, so that the host can copy the display link at any time although no key is stored. */
export function displayKeyOf(secret: Buffer | string, nonce: string): string {
  return createHmac('sha256', secret).update(nonce).digest('base64url').slice(0, 32);
}

/** The name under which a voter's ballots are stored: 132 bits that reveal nothing of their secret. */
export function voterId(roomSalt: string, secret: string): string {
  return hashKey(`${roomSalt}:${secret}`).slice(0, 22);
}
