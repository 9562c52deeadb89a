import { normalizeCode } from '../../model/index.ts';
import { notFound } from '../../model/refusal.ts';
import { randomText } from './secrets.ts';

/** Without 0, O, 1, I and L, which look alike, and without vowels, so that no code spells a word. */
const ALPHABET = '23456789BCDFGHJKMNPQRSTVWXZ';
const LENGTH = 6;
const CODE = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`);

export function newJoinCode(): string {
  return randomText(ALPHABET, LENGTH);
}

export function parseJoinCode(typed: string): string {
  const code = normalizeCode(typed);
  if (!CODE.test(code)) throw notFound('room');
  return code;
}
