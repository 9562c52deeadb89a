import { z } from 'zod';
import { invalid } from '../input/parse.ts';
import { itemResults } from '../items.ts';
import { defineKind } from './kind.ts';
import { moderation } from './moderation.ts';

const DEMO_QUESTIONS = [
  'What would you do differently if you started again today?',
  'Which part took far longer than you expected?',
  'How do you decide what not to build?',
  'Will the slides be shared afterwards?',
  'What is the smallest team that this would work for?',
  'What broke first when it grew?',
];

/** An answer is `true`: an upvote for the ballot's `item`. */
export const board = defineKind({
  names: ['Q&A board', 'Q&A'],
  maxOptions: 0,
  settings: {
    moderation,
    audienceItems: {
      schema: z.boolean().default(true),
      heading: 'Audience items',
      label: 'People may add their own items',
      hint: 'You can add yours once the board is saved.',
      afterVotes: 'free',
    },
  },
  results: itemResults,

  parse(_poll, input): true {
    if (input !== true) throw invalid('answer', 'Must be true. To retract, send null');
    return input;
  },

  // A phone's 25 rows hold still while others overtake them, so it shows some that are no longer among the first 25.
  items: { sort: 'votes', leading: 50, onPhone: 50 },

  sheet: { example: { title: 'Questions for the speaker', audienceItems: true } },
  demo: { poll: { title: 'Questions for the speaker' }, answer: (_poll, _pick, voter) => DEMO_QUESTIONS[voter] },
});
