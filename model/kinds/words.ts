import { z } from 'zod';
import type { PollDoc } from '../documents.ts';
import { LIMITS } from '../index.ts';
import { foldCase, foldWords, tidySpaces } from '../input/folding.ts';
import { list } from '../input/list.ts';
import { invalid, parse } from '../input/parse.ts';
import { text } from '../input/text.ts';
import { itemId, moderationField } from './audience-text.ts';
import type { PollKind } from './kind.ts';

const entries = list(text(LIMITS.word), 1, LIMITS.wordsPerVoter);

function fold(poll: PollDoc, entry: string): string {
  return poll.format1Words ? foldCase(entry) : foldWords(entry);
}

export const words: PollKind<'words'> = {
  fields: z.object({ maxWords: z.int().min(1).max(LIMITS.wordsPerVoter).optional(), moderation: moderationField }),
  define: ({ maxWords = 3, moderation = 'none' }) => ({ maxWords, moderation }),
  describe: ({ settings }) => settings,
  meaning: ({ settings }) => settings.maxWords,

  parse(poll, input) {
    const { maxWords } = poll.settings;
    const distinct = new Map(
      parse(entries, input, 'answer').map((entry) => [fold(poll, entry), tidySpaces(entry).normalize()]),
    );
    if (distinct.size > maxWords) throw invalid('answer', `Too many entries: the limit is ${maxWords}`);
    return [...distinct.values()].sort();
  },

  items: {
    sort: 'votes',
    leading: 100,
    mentions: (answer, { poll }) => answer.map((entry) => ({ id: itemId(fold(poll, entry)), text: entry })),
  },
};
