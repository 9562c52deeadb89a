import { z } from 'zod';
import { LIMITS } from './constants.ts';
import { expected, list, next } from './input/fields.ts';
import { textOrEmpty } from './input/text.ts';

export const invite = z.object({
  id: z.string().describe("Its number in the room, from 1. It says nothing of the voter's ballots or nickname"),
  label: z.string().nullable().describe('Such as a name. The host sees it, and so does whoever holds the link'),
  revoked: z.boolean(),
  token: z
    .string()
    .max(100)
    .nullable()
    .describe("The handshake's `invite`. Null once revoked, or if it was made under another admin key"),
  url: z.string().nullable().describe('The voter page, with the token as its fragment'),
});

export const invitePage = z.object({ invites: z.array(invite), next });

export const newInvites = z
  .strictObject({
    count: z.int().min(1).max(LIMITS.invitesPerRoom),
    labels: list(textOrEmpty(LIMITS.inviteLabel), 1, LIMITS.invitesPerRoom),
    allowRepeats: z.boolean().describe('For namesakes: accepts labels that repeat each other or those of live invites'),
  })
  .partial()
  .refine((body) => 'count' in body !== 'labels' in body, 'Give exactly one of count, labels');

export const linkReplacement = z.strictObject({ expect: expected({ token: invite.shape.token }) });

export const turnout = z.object({
  invited: z.int().describe('All invites made, revoked ones too'),
  revoked: z.int(),
  polls: z.array(
    z.object({
      poll: z.string(),
      voters: z.int(),
      eligible: z
        .int()
        .describe('The live invites, and the revoked ones that voted in this poll. Fixed while it is closed'),
    }),
  ),
});

/** A personal link into a room whose `identity` is `invite`. */
export type Invite = z.infer<typeof invite>;
/** What a voter is told of the invite that they came by. */
export type OwnInvite = Pick<Invite, 'id' | 'label'>;
/** One page of a room's invites, oldest first. */
export type InvitePage = z.infer<typeof invitePage>;
/** Invites to make: a `count` of them, or one for each of the `labels`. */
export type NewInvites = z.infer<typeof newInvites>;
/** How to replace an invite's link. */
export type LinkReplacement = z.infer<typeof linkReplacement>;
/** How many of the invited have voted in each poll that has opened. It holds only totals, so it ties no answer to a person. */
export type Turnout = z.infer<typeof turnout>;
