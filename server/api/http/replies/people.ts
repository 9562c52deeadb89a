import { z } from 'zod';
import type { Invite, InvitePage, Leaderboard, Player, PlayerPage, Turnout } from '../../../../model/index.ts';
import { textState } from '../../../../model/input/items.ts';
import { exactly } from './exactly.ts';
import { next } from './fields.ts';

export const player = exactly<Player>()(z.object({ id: z.string(), name: z.string(), state: textState }));

export const playerPage = exactly<PlayerPage>()(z.object({ players: z.array(player), next }));

export const leaderboard = exactly<Omit<Leaderboard, 'me'>>()(
  z.object({
    questions: z.int(),
    players: z.int(),
    leaders: z.array(z.object({ rank: z.int(), score: z.int(), name: z.string().nullable() })),
  }),
);

export const invite = exactly<Invite>()(
  z.object({
    id: z.string(),
    label: z.string().nullable(),
    revoked: z.boolean(),
    token: z
      .string()
      .nullable()
      .describe("The handshake's `invite`. Null once revoked, or if it was made under another admin key"),
    url: z.string().nullable(),
  }),
);

export const invitePage = exactly<InvitePage>()(z.object({ invites: z.array(invite), next }));

export const turnout = exactly<Turnout>()(
  z.object({
    invited: z.int(),
    revoked: z.int(),
    polls: z.array(z.object({ poll: z.string(), voters: z.int(), eligible: z.int() })),
  }),
);
