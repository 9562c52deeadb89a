import type { RoomAccess, VoterStorage } from 'tallyroom-client';
import { keySlot } from '../page/page-key.ts';

export const ADMIN = 'admin';

export const hostOf = (code: string): string => `${code}:host`;

/** The key that another page of this browser has kept under this name. */
export function heldKey(storage: VoterStorage, name: string): string | null {
  return storage.getItem(keySlot(name));
}

/** The key in a pasted link, or the pasted key itself. */
export function keyIn(pasted: string): string {
  return pasted.trim().replace(/^https?:\/\/[^#]*#/, '');
}

/** By the address that this browser already uses: the public one may not be reachable from here. */
export function enterRoom({ code, hostKey }: RoomAccess): void {
  location.assign(`r/${code}/host#${hostKey}`);
}
