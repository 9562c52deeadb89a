import { LIMITS } from 'tallyroom-client/protocol';
import { z } from 'zod';
import { list } from '../input/list.ts';
import { invalid, parse } from '../input/parse.ts';
import { text } from '../input/text.ts';
import { itemId, moderationField } from './audience-text.ts';
import type { PollKind } from './kind.ts';

const entries = list(text(LIMITS.word), 1, LIMITS.wordsPerVoter);

/** Invisible marks that keyboards add. Joiners and tags stay: they tell emoji, flags and Persian words apart. */
const IGNORED = /(?!\u200c|\u200d|[\u{e0020}-\u{e007f}])\p{Default_Ignorable_Code_Point}/gu;

const tidy = (entry: string): string => entry.replace(/\s+/g, ' ').trim();

/** What is left of an entry without its case, spacing and Unicode form. */
function fold(entry: string): string {
  const lower = tidy(entry.replace(IGNORED, '').normalize('NFKC')).toLowerCase();
  // Going through upper case joins ß with ss and ς with σ. It would also join Turkish ı with i, another letter.
  return lower.replace(/[^ı]+/g, (run) => run.toUpperCase().toLowerCase()).normalize();
}

export const words: PollKind<'words'> = {
  fields: z.object({ maxWords: z.int().min(1).max(LIMITS.wordsPerVoter).optional(), moderation: moderationField }),
  define: ({ maxWords = 3, moderation = 'none' }) => ({ maxWords, moderation }),
  describe: ({ settings }) => settings,
  meaning: ({ settings }) => settings.maxWords,

  parse({ settings: { maxWords } }, input) {
    const distinct = new Map(parse(entries, input, 'answer').map((entry) => [fold(entry), tidy(entry).normalize()]));
    if (distinct.size > maxWords) throw invalid('answer', `Too many entries: the limit is ${maxWords}`);
    return [...distinct.values()].sort();
  },

  items: {
    sort: 'votes',
    leading: 100,
    mentions: (answer) => answer.map((entry) => ({ id: itemId(fold(entry)), text: entry })),
  },
};
