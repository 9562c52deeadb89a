import { z } from 'zod';
import type { Setting } from './kind.ts';

export const moderation = {
  schema: z.enum(['none', 'approve', 'private']).default('none'),
  heading: 'Moderation',
  label: 'What people write',
  choices: { none: 'Appears at once', approve: 'Waits for my approval', private: 'Is for hosts only' },
  afterVotes: 'free',
} satisfies Setting;

/** Audience text appears at once (`none`), after the host approves it (`approve`), or for the host alone (`private`). */
export type Moderation = z.output<typeof moderation.schema>;
