import assert from 'node:assert/strict';
import { type Cluster, startCluster } from './cluster/cluster.ts';
import { Crowd } from './crowd/crowd.ts';
import { prepareTalk, type Talk } from './crowd/talk.ts';
import { Dice } from './dice.ts';
import type { Round } from './faults/plan.ts';
import { playRound, type Verdict } from './round.ts';
import { inTime } from './until.ts';

export interface SuiteOptions {
  seed: number;
  voters: number;
  sharded: boolean;
}

export interface RoundReport extends Verdict {
  round: Round;
  evidence: string[];
  /** Every violation, broken claim and crash. */
  failures: string[];
}

export interface Suite extends Cluster {
  crowd: Crowd;
  /** Rejects if a fault could not be made, or the cluster never recovered. Nothing can be played after that. */
  play(round: Round): Promise<RoundReport>;
  /** Through mongos: how many ballots of the busiest poll each shard stores. */
  census(): Promise<number[] | undefined>;
  stop(): Promise<void>;
}

function rounds(cluster: Cluster, talk: Talk, crowd: Crowd, seed: number): Suite['play'] {
  let played = 0;
  return async (round) => {
    const evidence: string[] = [];
    const failures: string[] = [];
    const dice = new Dice(seed, `round ${++played}`);
    const note = (text: string): void => void evidence.push(text);
    const complain = (text: string): void => void failures.push(text);
    crowd.vote(seed, played);
    const verdict = await playRound({ ...cluster, talk, crowd, dice, note, complain }, round).finally(() =>
      crowd.rest(),
    );
    // The gravest go first, since a report shows only a few.
    failures.unshift(
      ...cluster.nodes.flatMap(({ crashes }) => crashes.splice(0)),
      ...crowd.voters.flatMap(({ dropped }) => dropped.splice(0)),
      ...verdict.violations.map(({ message }) => message),
    );
    return { ...verdict, round, evidence, failures };
  };
}

/** A cluster with a talk in progress. */
export async function startSuite({ seed, voters, sharded }: SuiteOptions): Promise<Suite> {
  const cleanUps: Array<() => unknown> = [];
  async function stop(): Promise<void> {
    while (cleanUps.length > 0) await cleanUps.pop()?.();
  }
  try {
    const cluster = await startCluster(sharded, (cleanUp) => cleanUps.push(cleanUp));
    const { database, balancer } = cluster;
    const talk = await prepareTalk(balancer.url);
    for (const { id } of Object.values(talk.polls)) await database.spread?.(id);
    const crowd = new Crowd(cluster, talk, voters);
    cleanUps.push(() => crowd.close());
    await inTime('everyone to join', Promise.all(crowd.clients.map(({ sdk }) => sdk.ready)));
    async function census(): Promise<number[] | undefined> {
      const ballots = await database.census?.(talk.polls.board.id);
      assert(!ballots?.includes(0), `The poll's ballots are not on both shards: ${ballots}`);
      return ballots;
    }
    return { ...cluster, crowd, play: rounds(cluster, talk, crowd, seed), census, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
