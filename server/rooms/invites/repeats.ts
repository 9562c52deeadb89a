import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../../../model/refusal.ts';
import type { Scope } from '../../storage/collections.ts';
import { scanLiveInvites } from '../../storage/invites.ts';

/** A refusal names this many, and counts the rest. */
const NAMED = 50;
/** Compared on one turn of the event loop. */
const AT_ONCE = 200;

/** Equal for labels that differ only in letter case, spacing, or characters that cannot be seen. */
export function comparable(label: string): string {
  return (
    label
      .normalize('NFKC')
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .replace(/\s+/g, ' ')
      .trim()
      .replaceAll('İ', 'i')
      // Both ways, so that ß, ẞ and SS meet.
      .toLowerCase()
      .toUpperCase()
  );
}

/** Refuses labels that repeat each other or a live invite's, because each would be a second vote for one person. */
export async function refuseRepeats(tx: Scope, room: string, labels: string[]): Promise<void> {
  const wanted = new Map<string, string>();
  const repeats = new Map<string, string>();
  for (const [index, label] of labels.filter(Boolean).entries()) {
    if (index % AT_ONCE === AT_ONCE - 1) await nextTurn();
    const key = comparable(label);
    (wanted.has(key) ? repeats : wanted).set(key, label);
  }
  if (wanted.size === 0) return;
  for await (const block of scanLiveInvites(tx, room)) {
    for (const { label } of block) {
      const key = label && comparable(label);
      if (key && wanted.has(key) && !repeats.has(key)) repeats.set(key, wanted.get(key) as string);
    }
  }
  if (repeats.size === 0) return;
  const named = [...repeats.values()].slice(0, NAMED).map((label) => `“${label}”`);
  const rest = repeats.size > NAMED ? ` and ${(repeats.size - NAMED).toLocaleString('en')} more` : '';
  throw new Refusal(
    'conflict',
    `No invites were made. Listed twice, or already invited: ${named.join(', ')}${rest}. ` +
      'Someone with two invites can vote twice.',
    'repeated',
  );
}
