import type { z } from 'zod';
import type { Conclusion, Counters, PollDefinition, PollDoc } from '../documents.ts';
import type {
  Answer,
  Correction,
  ItemResults,
  Kind,
  KindResults,
  KindSettings,
  NewKindSettings,
  Option,
} from '../index.ts';

/** The text that an answer stands for, under the id that all equal texts share. */
export interface Mention {
  id: string;
  text: string;
}

/** For kinds whose counters grow with input. Those live in items of their own, not on the poll. */
export interface ItemRules<K extends Kind> {
  /** The order and number of the items in the results. */
  sort: 'votes' | 'time';
  leading: number;
  /**
   * The items that an answer counts for; they come and go with the ballots.
   * Without it, items are submitted on their own, and a voter has one ballot for each.
   */
  mentions?(answer: Answer<K>, by: { poll: PollDoc<K>; voter: string }): Mention[];
}

/** For kinds with a right answer. It stays secret until the poll has closed. */
export interface ScoreRules<K extends Kind> {
  withoutSolution(settings: Required<KindSettings[K]>): KindSettings[K];
  points(poll: PollDefinition<K>, answer: Answer<K>, elapsedMs: number): number;
}

/** A way to answer. A kind is pure: it knows nothing of MongoDB or sockets, and they know nothing of it. */
export interface PollKind<K extends Kind = Kind> {
  /** The fields that a new poll of this kind takes, besides the common ones. */
  fields: z.ZodObject & z.ZodType<NewKindSettings[K]>;
  /** Fills in the defaults, and refuses fields that contradict each other. */
  define(fields: NewKindSettings[K], options: Option[]): Required<KindSettings[K]>;
  /** The fields that would define this poll again. */
  describe(poll: PollDefinition<K>): NewKindSettings[K];
  /** All that gives a ballot its meaning. Once there is one, no edit may change this. */
  meaning(poll: PollDefinition<K>): unknown;
  /** The settings that can be corrected after the first vote, besides the title and the options' labels. */
  correctable?: Array<Exclude<Correction['what'], 'title' | 'option'>>;
  /** Checks an answer and puts it in canonical form, so that equal answers are deeply equal. */
  parse(poll: PollDoc<K>, input: unknown): Answer<K>;
  /** The counters to which an answer adds, with the amounts. */
  count?(poll: PollDefinition<K>, answer: Answer<K>): Iterable<[counter: string, amount: number]>;
  present?(poll: PollDefinition<K>, counters: Counters): Omit<KindResults[K], keyof ItemResults>;
  /** What needs all the ballots, and so is worked out once, in the transaction that closes the poll. */
  conclude?(poll: PollDefinition<K>, answers: Array<{ answer: Answer<K>; ballots: number }>): Conclusion;
  items?: ItemRules<K>;
  score?: ScoreRules<K>;
}
