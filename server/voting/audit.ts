import type { Audit, TextState } from 'tallyroom-client/protocol';
import { kindOf } from '../kinds/index.ts';
import { scanBallots } from '../storage/ballots.ts';
import type { Scope } from '../storage/collections.ts';
import type { PollDoc } from '../storage/documents.ts';
import { type PollRef, readPoll } from '../storage/polls.ts';
import { ballotKey, under } from '../storage/row-ids.ts';
import type { Store } from '../storage/store.ts';
import { addCounts, backedItems } from './contribution.ts';

const MAX_DIFFERENCES = 100;

interface Recount extends Pick<Audit, 'ballots' | 'voters' | 'retracted'> {
  counters: Map<string, number>;
  itemVotes: Map<string, number>;
}

type Compare = (counter: string, stored: number, counted: number) => void;

async function recount(snapshot: Scope, poll: PollDoc): Promise<Recount> {
  const sum: Recount = { ballots: 0, voters: 0, retracted: 0, counters: new Map(), itemVotes: new Map() };
  let lastVoter: string | undefined;
  for await (const { _id, answer } of scanBallots(snapshot, poll._id)) {
    if (answer === null) {
      sum.retracted += 1;
      continue;
    }
    const key = ballotKey(_id);
    sum.ballots += 1;
    if (key.voter !== lastVoter) sum.voters += 1;
    lastVoter = key.voter;
    addCounts(sum.counters, poll, answer, 1);
    for (const { id } of backedItems(poll, key, answer)) sum.itemVotes.set(id, (sum.itemVotes.get(id) ?? 0) + 1);
  }
  return sum;
}

async function compareItems(
  { items, session }: Scope,
  poll: PollDoc,
  unmatched: Map<string, number>,
  compare: Compare,
): Promise<void> {
  const states: Record<TextState, number> = { visible: 0, pending: 0, hidden: 0 };
  const projection = { id: 1, votes: 1, state: 1 };
  for await (const { id, votes, state } of items.find({ _id: under(poll._id) }, { session, projection })) {
    compare(`item ${id}`, votes, unmatched.get(id) ?? 0);
    unmatched.delete(id);
    states[state] += 1;
  }
  for (const [id, votes] of unmatched) compare(`item ${id}`, 0, votes);
  for (const [state, count] of Object.entries(states)) {
    compare(`${state} items`, poll.itemCounts[state as TextState], count);
  }
}

/** Recounts a poll's ballots against its stored tally. Both come from one snapshot, so votes may keep arriving. */
export function auditPoll(store: Store, ref: PollRef): Promise<Audit> {
  return store.snapshot(async (snapshot) => {
    const poll = await readPoll(snapshot, ref);
    const { counters, itemVotes, ...totals } = await recount(snapshot, poll);
    const differences: Audit['differences'] = [];
    const compare: Compare = (counter, stored, counted) => {
      if (stored !== counted && differences.length < MAX_DIFFERENCES) differences.push({ counter, stored, counted });
    };
    compare('voters', poll.voters, totals.voters);
    for (const counter of new Set([...Object.keys(poll.counters), ...counters.keys()])) {
      compare(counter, poll.counters[counter] ?? 0, counters.get(counter) ?? 0);
    }
    if (kindOf(poll).items) await compareItems(snapshot, poll, itemVotes, compare);
    return { ok: differences.length === 0, poll: poll._id, version: poll.version, ...totals, differences };
  });
}
