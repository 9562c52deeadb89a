// What voters get over HTTP, for the OpenAPI document. The compiler holds their fields to those of the socket's types.
import { z } from 'zod';
import { error } from './errors.ts';
import type { Ballot, BallotElsewhere, Snapshot } from './events.ts';
import { time, version } from './input/fields.ts';
import { invite } from './invites.ts';
import { item } from './items.ts';
import { leaderboard, player } from './players.ts';
import { poll } from './polls.ts';
import { pollWithResults } from './results.ts';
import { room } from './rooms.ts';
import { survey } from './surveys.ts';

type FieldsOf<Type> = Record<keyof Type, z.ZodType>;

const heldFor = z
  .string()
  .optional()
  .describe('The invite of the member whose ballot it is, if this voter is their proxy');

const ballot = z.object({
  poll: z.string(),
  item: z.string().optional(),
  for: heldFor,
  answer: z.unknown().describe("In the form of the poll's kind. Null once retracted"),
  seq: z.int(),
} satisfies FieldsOf<Ballot>);

const ballotElsewhere = z
  .object({
    poll: z.string(),
    for: heldFor,
    elsewhere: z.literal(true),
    castBy: z.string().optional().describe("If not this voter: their proxy's name, or with `for` the member's"),
  } satisfies FieldsOf<BallotElsewhere>)
  .describe('The ballot was cast on another device');

export const acknowledgement = z.object({
  ok: z.literal(true),
  ballot,
  receipt: z
    .object({ manifest: z.string(), lines: z.array(z.string()), signature: z.string() })
    .optional()
    .describe("In a formal poll: the server's signed word that these lines will be in the record"),
});

export const voterRefusal = error.extend({
  ok: z.literal(false),
  ballot: z.union([ballot, ballotElsewhere]).optional().describe('The ballot that stands instead of this vote'),
});

export const snapshot = z.object({
  room,
  survey: survey.optional(),
  polls: z.array(poll),
  results: z.array(pollWithResults.shape.results),
  ballots: z.array(z.union([ballot, ballotElsewhere])),
  items: z
    .array(z.object({ poll: z.string(), version, items: z.array(item), gone: z.array(z.string()) }))
    .describe('The board items that this voter submitted'),
  more: z
    .record(z.string(), z.int())
    .optional()
    .describe('By id, the polls of which something did not fit. Ask for each with `poll`'),
  player: player.nullable(),
  invite: invite.pick({ id: true, label: true }).optional(),
  member: z.string().optional().describe("The voter's name in the trackers of formal polls"),
  person: z.object({ name: z.string(), email: z.string().optional() }).optional(),
  leaderboard: leaderboard.nullable(),
  present: z.int().describe('Voters who are connected by a socket'),
  now: time,
} satisfies FieldsOf<Snapshot>);
