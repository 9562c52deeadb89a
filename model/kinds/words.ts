import { z } from 'zod';
import { LIMITS } from '../constants.ts';
import { list } from '../input/fields.ts';
import { foldCase, foldWords, tidySpaces } from '../input/folding.ts';
import { invalid, parse } from '../input/parse.ts';
import { text } from '../input/text.ts';
import { itemResults } from '../items.ts';
import { defineKind, pickSeveral } from './kind.ts';
import { moderation } from './moderation.ts';

const entries = list(text(LIMITS.word), 1, LIMITS.wordsPerVoter);

const DEMO_WORDS = (
  'stories,live demos,humour,honesty,pace,pictures,real numbers,surprise,brevity,questions,coffee,energy,mistakes,' +
  'a clear point,examples,curiosity,big fonts,no bullet points,claridad,好奇心,شغف,🎉'
).split(',');

function fold(poll: { format1Words?: true }, entry: string): string {
  return poll.format1Words ? foldCase(entry) : foldWords(entry);
}

/** An answer is 1 to `maxWords` short entries. */
export const words = defineKind({
  names: ['Word cloud'],
  maxOptions: 0,
  settings: {
    maxWords: {
      schema: z.int().min(1).max(LIMITS.wordsPerVoter).default(3),
      heading: 'Max words',
      label: 'Entries for each person',
      afterVotes: 'fixed',
    },
    moderation,
  },
  results: itemResults,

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
    onPhone: 40,
    mentions: (poll, answer) => answer.map((entry) => ({ identity: [fold(poll, entry)], text: entry })),
  },

  sheet: {
    width: ({ settings }) => settings.maxWords,
    example: { title: 'Describe today in a word or two', maxWords: 2 },
  },
  demo: {
    poll: { title: 'What makes a talk worth staying awake for?' },
    answer: ({ settings }, pick) => pickSeveral(pick, DEMO_WORDS, settings.maxWords),
  },
});
