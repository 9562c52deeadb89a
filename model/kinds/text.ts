import { LIMITS } from '../constants.ts';
import { parse } from '../input/parse.ts';
import { text as limitedText } from '../input/text.ts';
import { itemResults } from '../items.ts';
import { defineKind } from './kind.ts';
import { moderation } from './moderation.ts';

const openAnswer = limitedText(LIMITS.textAnswer);

const DEMO_OPINIONS = [
  'Fewer meetings, and shorter ones',
  'Write decisions down where everyone can find them',
  'One quiet afternoon a week',
  'Show unfinished work sooner',
  'Let new people fix the setup guide in their first week',
  'Retire one old feature for each new one',
  'More time with customers',
  'Better chairs',
];

/** An answer is a text in the voter's own words. */
export const text = defineKind({
  names: ['Open text', 'Open-ended'],
  maxOptions: 0,
  settings: { moderation },
  results: itemResults,
  parse: (_poll, input) => parse(openAnswer, input, 'answer'),

  items: {
    sort: 'time',
    leading: 50,
    onPhone: 10,
    inBallot: true,
    // The text is part of the identity, so an edited answer does not inherit the old one's approval.
    mentions: (_poll, answer, by) => [{ identity: [...by, answer], text: answer }],
  },

  sheet: { example: { title: 'What should we change?', moderation: 'approve', allowChange: false } },
  demo: {
    poll: { title: 'What is one thing that we should change?' },
    answer: (_poll, _pick, voter) => DEMO_OPINIONS[voter],
  },
});
