import type { Bench, Scenario } from '../bench.ts';
import type { Election } from '../load/election.ts';
import { inFullHouse } from '../load/full-house.ts';
import type { Choice } from '../load/ledger.ts';
import { liveVote } from '../load/live-vote.ts';
import { popularRank } from '../load/popularity.ts';
import type { Venue } from '../load/venue.ts';
import { atMost } from '../measure/target.ts';

const VOCABULARY = 1000;
const QUESTIONS = 200;
const ESTIMATES = 5000;

type Ask = (bench: Bench, venue: Venue) => Promise<{ election: Election; choose?(voter: number): Choice }>;

const POLLS = {
  choice: async (_bench, venue) => ({ election: await venue.open() }),

  words: async (bench, venue) => ({
    election: await venue.open({ kind: 'words', title: 'Today, in one word' }),
    choose: (voter) => ({ answer: [`word${popularRank(voter, bench.count(VOCABULARY))}`] }),
  }),

  async board(bench, venue) {
    const election = await venue.open({ kind: 'board', title: 'Ask us anything' });
    const ask = (index: number): Promise<{ id: string }> =>
      venue.host.send('POST', `/polls/${election.poll.id}/items`, {
        text: `Question ${index}: what would you do differently if you had to start again tomorrow?`,
      });
    const items = await Promise.all(Array.from({ length: bench.count(QUESTIONS) }, (_, index) => ask(index)));
    return {
      election,
      choose: (voter) => ({ item: items[popularRank(voter, items.length)]?.id as string, answer: true }),
    };
  },

  text: async (_bench, venue) => ({
    election: await venue.open({ kind: 'text', title: 'What should we change?' }),
    choose: (voter) => ({ answer: `Answer ${voter}: fewer meetings, and write the decisions down` }),
  }),

  number: async (_bench, venue) => ({
    election: await venue.open({ kind: 'number', title: 'How many beans are in the jar?' }),
    choose: (voter) => ({ answer: popularRank(voter, ESTIMATES) }),
  }),
} satisfies Record<string, Ask>;

type Kind = keyof typeof POLLS;

/** In each run the same full house answers a choice poll, as in `stadium`, and then each of these. */
function besideChoice(kinds: Kind[], summary: string): Scenario {
  return {
    summary,
    remote: true,
    partOfAnother: kinds.length === 1,

    run: (bench) =>
      inFullHouse(bench, async (round) => {
        for (const kind of ['choice', ...kinds] as const) {
          const asked = await POLLS[kind](bench, round.venue);
          bench.record(kind, await liveVote(bench, { ...round, ...asked }));
          await asked.election.audit();
        }
      }),

    targets: (median) =>
      kinds.flatMap((kind) => [
        ...['acknowledgement p99', 'vote to display p99'].map((name) =>
          atMost(`${kind}, ${name}, times a choice's`, median(kind, name) / median('choice', name), 1.5),
        ),
        atMost(`${kind}, last vote to last phone, ms`, median(kind, 'last vote to last phone'), 2000),
      ]),
  };
}

export const kinds = besideChoice(['words', 'board', 'text', 'number'], 'The four below, beside one choice poll');
export const words = besideChoice(['words'], '10,000 voters each send one of 1,000 words within 10 s');
export const board = besideChoice(['board'], '10,000 voters each upvote one of 200 questions within 10 s');
export const text = besideChoice(['text'], '10,000 voters each write an answer of their own within 10 s');
export const number = besideChoice(['number'], '10,000 voters each send one of 5,000 numbers within 10 s');
