import { createHash } from 'node:crypto';
import { z } from 'zod';

export const moderationField = z.enum(['none', 'approve', 'private']).optional();

/** An item's id follows from what makes it the same item, so a retry finds it and users' text is never a key. */
export function itemId(...identity: string[]): string {
  return createHash('sha256').update(JSON.stringify(identity)).digest('base64url').slice(0, 16);
}
