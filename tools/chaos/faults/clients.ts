import { voteOf } from '../checker/ballots.ts';
import { readBallots } from '../checker/read-stored.ts';
import type { Voter } from '../crowd/client.ts';
import { until } from '../until.ts';
import type { Fault, Stage } from './fault.ts';

/** Cuts every connection through the balancer. Resolves, once all are back, with the ballots that each then got. */
function cutAll({ balancer, crowd }: Stage): () => Promise<string[]> {
  const before = new Map(crowd.roaming.map((voter) => [voter, voter.tap.snapshots.length]));
  const next = (voter: Voter) => voter.tap.snapshots[before.get(voter) as number];
  balancer.cut();
  return async () => {
    await until('every voter to connect again', () => crowd.roaming.every(next));
    return crowd.roaming.flatMap(
      (voter) => next(voter)?.map((ballot) => voteOf({ ...ballot, voter: voter.name })) ?? [],
    );
  };
}

export const CLIENT_FAULTS = {
  async 'drop-before-ack'(stage) {
    const { balancer, crowd, database, talk } = stage;
    await until('everyone to be connected', () => crowd.roaming.every(({ connected }) => connected));
    balancer.loseReplies();
    const since = performance.now();
    const unanswered = () => crowd.roaming.flatMap(({ tap }) => tap.sends).filter(({ at }) => at > since);
    await until('votes to be stored unanswered', async () => {
      const sends = unanswered();
      const ballots = await readBallots(database.db, talk.room, sends);
      const votes = new Set(sends.map((send) => voteOf(send)));
      return ballots.filter((ballot) => votes.has(voteOf(ballot))).length >= crowd.roaming.length / 2;
    });
    const inDoubt = new Set(unanswered().map((send) => voteOf(send)));
    const ballotsOnReturn = cutAll(stage);
    return {
      lastsMs: 0,
      async repair() {
        const stored = (await ballotsOnReturn()).filter((vote) => inDoubt.has(vote)).length;
        if (stored === 0) throw new Error('No vote was stored without its acknowledgement');
        stage.note(`${inDoubt.size} votes lost their acknowledgement, and ${stored} were found stored on reconnecting`);
      },
    };
  },

  async 'reconnect-storm'(stage) {
    await cutAll(stage)();
    await cutAll(stage)();
    const back = cutAll(stage);
    stage.note(`all ${stage.crowd.roaming.length} roaming voters were cut off at once, three times`);
    return { lastsMs: 0, repair: back };
  },
} satisfies Record<string, Fault>;
