import assert from 'node:assert/strict';
import type { Cluster } from '../cluster/cluster.ts';
import type { HeldCommand } from '../cluster/database-link.ts';
import type { ServerNode } from '../cluster/server-node.ts';
import type { Crowd } from '../crowd/crowd.ts';
import type { Talk } from '../crowd/talk.ts';
import type { Dice } from '../dice.ts';

export interface Stage extends Cluster {
  talk: Talk;
  crowd: Crowd;
  dice: Dice;
  /** Records what shows that a fault really happened. */
  note(evidence: string): void;
  /** Records a broken claim. The run goes on, and fails. */
  complain(message: string): void;
}

export interface Outage {
  lastsMs?: number;
  /** Votes or results cannot flow during it. Without this, they must, in every process that is well. */
  blocks?: boolean;
  /** Resolves at the moment of recovery. */
  recover?(): Promise<unknown> | undefined;
  /** After the check: readies the cluster for the next fault. */
  repair?(): Promise<unknown>;
}

/** Breaks something, and throws unless it can show that it did. */
export type Fault = (stage: Stage) => Promise<Outage>;

export function pickNode({ nodes, dice }: Stage): ServerNode {
  const well = nodes.filter((node) => node.well);
  assert(well.length > 0, 'No process is left to strike');
  return dice.pick(well);
}

/** Stops a process in mid-transaction: it has written the poll, which locks it, and is about to write ballots. */
export function holdBallots({ crowd, talk }: Stage, node: ServerNode): Promise<HeldCommand> {
  const held = node.link.hold(
    `${node.name} to write a ballot`,
    ({ insert, update }, message) => (insert ?? update) === 'ballots' && message.includes(talk.polls.changeable.id),
  );
  void crowd.voteThrough(node);
  return held;
}
