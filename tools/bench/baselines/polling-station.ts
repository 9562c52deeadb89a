import { randomBytes } from 'node:crypto';
import type { Vote, VoteReply } from '../../../model/index.ts';
import { type Ballots, type Counts, countOptions, type Recipe } from './recipe.ts';

const CLOSED: VoteReply = { ok: false, code: 'poll_closed', message: 'This poll is not open.' };
const NOT_COUNTED: VoteReply = { ok: false, code: 'already_voted', message: 'The recipe did not count this vote.' };

interface HeldPoll {
  options: string[];
  open: boolean;
  choices: Map<string, string>;
}

/** Runs a baseline's polls. With no recipe it stores nothing, and acknowledges at once. */
export class PollingStation {
  /** How many votes are written at a time, each holding one connection. */
  poolSize = 1;
  readonly #recipe: Recipe | undefined;
  readonly #polls = new Map<string, HeldPoll>();
  // The queue is ours and not the driver's, so that a vote's second write never waits behind others' first.
  readonly #queue: Array<() => void> = [];
  #writing = 0;

  constructor(recipe: Recipe | undefined) {
    this.#recipe = recipe;
  }

  async create(options: string[]): Promise<string> {
    const id = randomBytes(9).toString('base64url');
    this.#polls.set(id, { options, open: true, choices: new Map() });
    await this.#recipe?.create(id, options, new Map());
    return id;
  }

  async fill(id: string, ballots: Ballots): Promise<void> {
    const poll = this.#poll(id);
    poll.choices = new Map(ballots);
    await this.#recipe?.create(id, poll.options, ballots);
  }

  close(id: string): void {
    this.#poll(id).open = false;
  }

  async read(id: string): Promise<{ cached: Counts; recounted: Counts }> {
    if (this.#recipe) return this.#recipe.read(id);
    const { options, choices } = this.#poll(id);
    const counts = countOptions(options, choices.values());
    return { cached: counts, recounted: counts };
  }

  async vote(voter: string, ballot: Vote<'choice'>): Promise<VoteReply> {
    const poll = this.#poll(ballot.poll);
    const option = ballot.answer?.[0] as string;
    const recipe = this.#recipe;
    if (recipe) {
      if (this.#writing < this.poolSize) this.#writing++;
      else await new Promise<void>((resolve) => this.#queue.push(resolve));
      try {
        if (!poll.open) return CLOSED;
        const vote = { poll: ballot.poll, options: poll.options, voter, option, seq: ballot.seq };
        const earlier = poll.choices.get(voter);
        if (!(await (earlier ? recipe.change(vote, earlier) : recipe.cast(vote)))) return NOT_COUNTED;
      } finally {
        const next = this.#queue.shift();
        if (next) next();
        else this.#writing--;
      }
    }
    poll.choices.set(voter, option);
    return { ok: true, ballot };
  }

  #poll(id: string): HeldPoll {
    const poll = this.#polls.get(id);
    if (!poll) throw new Error(`There is no poll ${id}.`);
    return poll;
  }
}
