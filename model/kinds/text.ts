import { z } from 'zod';
import { LIMITS } from '../index.ts';
import { parse } from '../input/parse.ts';
import { text as limitedText } from '../input/text.ts';
import { itemId, moderationField } from './audience-text.ts';
import type { PollKind } from './kind.ts';

const openAnswer = limitedText(LIMITS.textAnswer);

export const text: PollKind<'text'> = {
  fields: z.object({ moderation: moderationField }),
  define: ({ moderation = 'none' }) => ({ moderation }),
  describe: ({ settings }) => settings,
  meaning: () => null,
  parse: (_poll, input) => parse(openAnswer, input, 'answer'),

  items: {
    sort: 'time',
    leading: 50,
    // The text is part of the id, so an edited answer does not inherit the old one's approval.
    mentions: (answer, { poll, voter }) => [{ id: itemId(poll._id, voter, answer), text: answer }],
  },
};
