import { optionIds } from '../../../tests/support/api.ts';
import type { Send } from '../checker/history.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { ServerNode } from '../cluster/server-node.ts';
import { Dice } from '../dice.ts';
import { type Client, createDisplay, Voter } from './client.ts';
import { nextChoice, type Talk } from './talk.ts';

const LONGEST_PAUSE_MS = 3000;

/** Voters who go through the balancer, and in each process a voter and a display that show how it fares. */
export class Crowd {
  readonly roaming: Voter[];
  readonly #posts: Map<ServerNode, { voter: Voter; display: Client }>;
  readonly #talk: Talk;
  readonly #timers = new Map<Voter, NodeJS.Timeout>();

  constructor({ nodes, balancer }: Cluster, talk: Talk, size: number) {
    this.#talk = talk;
    this.roaming = Array.from(
      { length: size },
      (_, index) => new Voter(`roaming-voter-no-${index}`, balancer.url, talk),
    );
    const post = ({ name, url }: ServerNode) => ({
      // A stopping process refuses the poll that would fetch an acknowledgement, and this voter must get theirs.
      voter: new Voter(`voter-in-process-${name}`, url, talk, { mayPoll: false }),
      display: createDisplay(`display-in-process-${name}`, url, talk),
    });
    this.#posts = new Map(nodes.map((node) => [node, post(node)]));
  }

  get voters(): Voter[] {
    return [...this.roaming, ...[...this.#posts.values()].map(({ voter }) => voter)];
  }

  get clients(): Client[] {
    return [...this.voters, ...[...this.#posts.values()].map(({ display }) => display)];
  }

  get sends(): Send[] {
    return this.voters.flatMap(({ tap }) => tap.sends);
  }

  get connected(): boolean {
    return this.clients.every(({ connected }) => connected);
  }

  get answered(): boolean {
    return this.voters.every(({ pending }) => pending === 0);
  }

  post(node: ServerNode): { voter: Voter; display: Client } {
    return this.#posts.get(node) as { voter: Voter; display: Client };
  }

  /** Changes a vote through this very process. */
  voteThrough(node: ServerNode): Promise<boolean> {
    const { voter } = this.post(node);
    const poll = this.#talk.polls.changeable;
    const options = optionIds(poll);
    return voter.cast({ poll: poll.id, answer: [options[voter.tap.sends.length % options.length] as string] });
  }

  /** Everyone taps at their own pace, whether or not their last vote has been answered. */
  vote(seed: number, round: number): void {
    this.rest();
    for (const voter of this.roaming) {
      const dice = new Dice(seed, `${round} ${voter.name}`);
      const later = (): void => void this.#timers.set(voter, setTimeout(tap, dice.below(LONGEST_PAUSE_MS)));
      const tap = (): void => {
        void voter.cast(nextChoice(this.#talk, dice));
        later();
      };
      later();
    }
  }

  rest(): void {
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  close(): void {
    this.rest();
    for (const { sdk } of this.clients) sdk.close();
  }
}
