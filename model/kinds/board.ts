import { z } from 'zod';
import { invalid } from '../input/parse.ts';
import { moderationField } from './audience-text.ts';
import type { PollKind } from './kind.ts';

export const board: PollKind<'board'> = {
  fields: z.object({ moderation: moderationField, audienceItems: z.boolean().optional() }),
  define: ({ moderation = 'none', audienceItems = true }) => ({ moderation, audienceItems }),
  describe: ({ settings }) => settings,
  meaning: () => null,

  parse(_poll, input) {
    if (input !== true) throw invalid('answer', 'Must be true. To retract, send null');
    return input;
  },

  items: { sort: 'votes', leading: 50 },
};
