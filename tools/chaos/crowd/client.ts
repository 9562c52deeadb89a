import { createDisplayClient, createVoterClient, type RoomClient, type VoterClient } from 'tallyroom-client';
import type { Screen } from '../checker/history.ts';
import type { Choice, Talk } from './talk.ts';
import { Wiretap } from './wiretap.ts';

/** An SDK client with its default settings, and a record of its traffic. */
export class Client<Sdk extends RoomClient = RoomClient> {
  readonly name: string;
  readonly tap: Wiretap;
  readonly sdk: Sdk;

  constructor(name: string, create: (socket: { transports: object[] }) => Sdk) {
    this.name = name;
    this.tap = new Wiretap(name);
    this.sdk = create({ transports: this.tap.transports });
  }

  get connected(): boolean {
    return this.sdk.getState().status === 'connected';
  }

  version(poll: string): number {
    return this.sdk.getState().results[poll]?.version ?? 0;
  }

  screen(): Screen {
    return { name: this.name, seen: this.tap.seen, shows: this.sdk.getState().results };
  }
}

export function createDisplay(name: string, url: string, { room }: Talk): Client {
  return new Client(name, (socket) => createDisplayClient(url, room.code, room.displayKey, { socket }));
}

/** Its name is also its secret. */
export class Voter extends Client<VoterClient> {
  /** Votes that the SDK has taken and not yet settled. */
  pending = 0;
  /** Temporary failures that the SDK passed on, when it should have kept the vote. */
  readonly dropped: string[] = [];

  constructor(name: string, url: string, { room }: Talk, { mayPoll = true }: { mayPoll?: boolean } = {}) {
    super(name, ({ transports }) => {
      const socket = { transports: mayPoll ? transports : transports.slice(0, 1) };
      return createVoterClient(url, room.code, { socket, voter: name });
    });
  }

  /** Resolves with whether it counted. */
  async cast({ poll, item, answer }: Choice): Promise<boolean> {
    this.pending++;
    try {
      await (answer === null ? this.sdk.retract(poll, { item }) : this.sdk.vote(poll, answer, { item }));
      return true;
    } catch (error) {
      if (error.temporary) this.dropped.push(`The SDK of ${this.name} gave up on a vote: ${error.message}`);
      return false;
    } finally {
      this.pending--;
    }
  }
}
