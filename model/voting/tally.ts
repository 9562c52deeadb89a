import type { BallotDoc, ItemDoc, ParticipantDoc, PollDoc } from '../documents.ts';
import type { ErrorBody } from '../errors.ts';
import { kindOf } from '../kinds/index.ts';
import type { Counters } from '../kinds/kind.ts';
import { errorBody } from '../refusal.ts';
import { rowId } from '../row-ids.ts';
import { type StoredBallot, storedBallot } from '../views.ts';
import { doneElsewhere, isOwn, seesItem } from '../visibility.ts';
import type { CheckedVote } from './check-vote.ts';
import { addCounts, backedItems } from './contribution.ts';
import { decide } from './decide.ts';
import { ItemEdits, type Screening } from './item-edits.ts';
import type { Rows } from './rows.ts';

/** What became of a vote, with the voter's ballot where the reply tells of it. */
export type VoteOutcome = { ok: true; ballot: StoredBallot } | ({ ok: false; ballot?: StoredBallot } & ErrorBody);

const NO_SUCH_ITEM: VoteOutcome = { ok: false, code: 'not_found', message: 'There is no such item.' };
const POLL_CLOSED: VoteOutcome = { ok: false, code: 'poll_closed', message: 'This poll is not open.' };
const MESSAGES = {
  superseded: 'A later vote of yours is already stored.',
  already_voted: 'You have voted, and this poll does not allow changes.',
};

export interface TallyRows {
  ballots: Rows<BallotDoc>;
  items: Rows<ItemDoc>;
  participants: Rows<ParticipantDoc>;
}

/** Applies one poll's votes in memory, each against what the one before it left. */
export class Tally {
  readonly poll: PollDoc;
  readonly #rows: TallyRows;
  readonly #items: ItemEdits;
  readonly #screen: Screening;
  readonly #counters = new Map<string, number>();
  #voters = 0;
  #changed = false;

  /** `screen` is needed if the poll's answers are text. */
  constructor(poll: PollDoc, rows: TallyRows, screen: Screening = () => 'pending') {
    this.#screen = screen;
    this.poll = poll;
    this.#rows = rows;
    this.#items = new ItemEdits(poll, rows.items);
  }

  /** Whether any of this poll's ballots changed. The rows may hold other polls' too. */
  get changed(): boolean {
    return this.#changed;
  }

  /** What the batch adds to the poll's numbers. */
  get increments(): Counters {
    const increments: Counters = { voters: this.#voters, ...this.#items.increments };
    for (const [counter, amount] of this.#counters) if (amount !== 0) increments[`counters.${counter}`] = amount;
    return increments;
  }

  cast(vote: CheckedVote): VoteOutcome {
    const { ballots, participants } = this.#rows;
    const stored = ballots.get(vote.ballotId);
    // On a board all of a voter's ballots go together, or trying each item would show which ones they backed.
    const earlier = vote.item === undefined ? stored : participants.get(rowId(vote.poll, vote.voter));
    if (earlier && !isOwn(earlier, vote)) {
      const ballot = { poll: vote.poll, answer: null, seq: 0, device: earlier.device };
      return { ok: false, ...errorBody(doneElsewhere()), ballot };
    }
    if (vote.fault) return { ok: false, ...errorBody(vote.fault) };
    const item = vote.item === undefined ? undefined : this.#items.get(vote.item);
    if (vote.item !== undefined && !item) return NO_SUCH_ITEM;

    const decision = decide(this.poll, stored, vote);
    if (decision === 'poll_closed') return POLL_CLOSED;
    if (decision === 'apply') {
      // A hidden item takes no new vote, but one already given can be retried or retracted.
      if (item && vote.answer !== null && !seesItem(this.poll, item, 'voter')) return NO_SUCH_ITEM;
      this.#apply(vote, stored);
    }
    if (decision === 'renumber' && stored) {
      this.#put({ ...stored, seq: vote.seq, device: vote.device });
      this.#countVoter(vote, 0);
    }

    const ballot = storedBallot(ballots.get(vote.ballotId) as BallotDoc);
    if (decision === 'superseded' || decision === 'already_voted') {
      return { ok: false, code: decision, message: MESSAGES[decision], ballot };
    }
    return { ok: true, ballot };
  }

  #put(ballot: BallotDoc): void {
    this.#rows.ballots.put(ballot);
    this.#changed = true;
  }

  #apply(vote: CheckedVote, stored: BallotDoc | undefined): void {
    const poll = this.poll;
    const { answer, seq, receivedAt, device } = vote;
    const old = stored?.answer ?? null;
    const elapsed = kindOf(poll).points && Math.max(0, receivedAt - (poll.openedAt ?? receivedAt));
    // A retraction keeps its row, so that a late retry cannot bring the vote back.
    this.#put({ _id: vote.ballotId, answer, seq, elapsed, device, private: vote.private });
    addCounts(this.#counters, poll, answer, 1);
    addCounts(this.#counters, poll, old, -1);
    // Adding first keeps a word that is in both answers, with its approval.
    this.#back(vote, vote, 1);
    this.#back(vote, stored, -1);
    this.#countVoter(vote, Number(answer !== null) - Number(old !== null));
  }

  #back(vote: CheckedVote, ballot: CheckedVote | BallotDoc | undefined, sign: 1 | -1): void {
    const items = this.#items;
    for (const { id, text } of backedItems(this.poll, vote, ballot)) {
      const item = items.get(id) ?? items.add({ id, text, state: this.#screen(text), createdAt: vote.receivedAt });
      items.change(item, { votes: item.votes + sign });
    }
  }

  #countVoter({ poll, voter, item, device }: CheckedVote, gained: number): void {
    if (item === undefined) {
      this.#voters += gained;
      return;
    }
    const _id = rowId(poll, voter);
    const { ballots = 0, items = [] } = this.#rows.participants.get(_id) ?? {};
    this.#rows.participants.put({ _id, ballots: ballots + gained, items, device });
    this.#voters += Number(ballots + gained > 0) - Number(ballots > 0);
  }
}
