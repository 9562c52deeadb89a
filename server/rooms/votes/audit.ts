import type { ItemState, PollDoc } from '../../../model/documents.ts';
import type { Audit } from '../../../model/index.ts';
import { kindOf } from '../../../model/kinds/index.ts';
import { ballotKey, type PollRef } from '../../../model/row-ids.ts';
import { addCounts, backedItems } from '../../../model/voting/contribution.ts';
import { scanBallots } from '../../storage/ballots.ts';
import type { Scope } from '../../storage/collections.ts';
import { scanItemCounts } from '../../storage/items.ts';
import { readPoll } from '../../storage/polls.ts';
import type { Store } from '../../storage/store.ts';
import { ItemBalance } from './item-balance.ts';

const MAX_DIFFERENCES = 100;

interface Recount extends Pick<Audit, 'ballots' | 'voters' | 'retracted'> {
  counters: Map<string, number>;
}

type Compare = (counter: string, stored: number, counted: number) => void;

async function recount(snapshot: Scope, poll: PollDoc, onBacked: (item: string) => void): Promise<Recount> {
  const sum: Recount = { ballots: 0, voters: 0, retracted: 0, counters: new Map() };
  let lastVoter: string | undefined;
  for await (const ballot of scanBallots(snapshot, poll._id)) {
    const { _id, answer } = ballot;
    if (answer === null) {
      sum.retracted += 1;
      continue;
    }
    const key = ballotKey(_id);
    sum.ballots += 1;
    if (key.voter !== lastVoter) sum.voters += 1;
    lastVoter = key.voter;
    addCounts(sum.counters, poll, answer, 1);
    for (const { id } of backedItems(poll, key, ballot)) onBacked(id);
  }
  return sum;
}

/** Goes through everything again, to name the items that are wrong. */
async function compareSuspects(
  snapshot: Scope,
  poll: PollDoc,
  isSuspect: (item: string) => boolean,
  compare: Compare,
): Promise<void> {
  const unmatched = new Map<string, number>();
  await recount(snapshot, poll, (id) => isSuspect(id) && unmatched.set(id, (unmatched.get(id) ?? 0) + 1));
  for await (const { id, votes } of scanItemCounts(snapshot, poll._id)) {
    if (isSuspect(id)) compare(`item ${id}`, votes, unmatched.get(id) ?? 0);
    unmatched.delete(id);
  }
  for (const [id, votes] of unmatched) compare(`item ${id}`, 0, votes);
}

async function compareItems(snapshot: Scope, poll: PollDoc, counted: ItemBalance, compare: Compare): Promise<void> {
  const states: Record<ItemState, number> = { visible: 0, pending: 0, hidden: 0, private: 0 };
  for await (const { id, votes, state } of scanItemCounts(snapshot, poll._id)) {
    counted.add(id, -votes);
    states[state] += 1;
  }
  const isSuspect = counted.suspects(MAX_DIFFERENCES);
  if (isSuspect) await compareSuspects(snapshot, poll, isSuspect, compare);
  for (const [state, count] of Object.entries(states)) {
    compare(`${state} items`, poll.itemCounts[state as ItemState], count);
  }
}

/** Recounts a poll's ballots against its stored tally. Both come from one snapshot, so votes may keep arriving. */
export function auditPoll(store: Store, ref: PollRef): Promise<Audit> {
  return store.snapshot(async (snapshot) => {
    const poll = await readPoll(snapshot, ref);
    const itemVotes = kindOf(poll).items && new ItemBalance();
    const { counters, ...totals } = await recount(snapshot, poll, (item) => itemVotes?.add(item, 1));
    const differences: Audit['differences'] = [];
    const compare: Compare = (counter, stored, counted) => {
      if (stored !== counted && differences.length < MAX_DIFFERENCES) differences.push({ counter, stored, counted });
    };
    compare('voters', poll.voters, totals.voters);
    for (const counter of new Set([...Object.keys(poll.counters), ...counters.keys()])) {
      compare(counter, poll.counters[counter] ?? 0, counters.get(counter) ?? 0);
    }
    if (itemVotes) await compareItems(snapshot, poll, itemVotes, compare);
    return { ok: differences.length === 0, poll: poll._id, version: poll.version, ...totals, differences };
  });
}
