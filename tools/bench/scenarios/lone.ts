import type { Db } from 'mongodb';
import type { BallotDoc } from '../../../model/documents.ts';
import { ballotsLike } from '../baselines/ballots-like.ts';
import type { Scenario } from '../bench.ts';
import { liveVote } from '../load/live-vote.ts';
import { onSchedule } from '../load/pace.ts';
import { openVenue } from '../load/venue.ts';
import { latencies } from '../measure/sheet.ts';
import { atMost } from '../measure/target.ts';
import { TALLYROOM, tallyroomUnderTest } from '../servers/deployment.ts';

const VOTES = 20;
/** Long enough that each vote finds the server at rest. */
const GAP_MS = 130;
const BARE_TRANSACTION = 'bare transaction';

/** The least that an exact vote takes: its ballot and its count, committed on a majority. */
function commitBallot(db: Db, ballot: BallotDoc): Promise<void> {
  return db.client.withSession((session) =>
    session.withTransaction(
      async () => {
        await db.collection<BallotDoc>('ballots').insertOne(ballot, { session });
        await db.collection('polls').updateOne({}, { $inc: { voters: 1 } }, { session });
      },
      { readConcern: { level: 'snapshot' }, writeConcern: { w: 'majority' } },
    ),
  );
}

export const lone: Scenario = {
  summary: 'One vote at a time, from the tap to the display, beside a bare majority transaction',
  remote: true,

  async run(bench) {
    const venue = await openVenue(bench, await tallyroomUnderTest(bench));
    const phones = await venue.join(Math.round(bench.ms(VOTES * GAP_MS) / GAP_MS));
    const ms = phones.length * GAP_MS;
    const db = bench.options.remote ? undefined : bench.database.open(bench.freshDatabase());
    await db?.createCollection('ballots');
    await db?.collection('polls').insertOne({ voters: 0 });

    await bench.repeat(async () => {
      const election = await venue.open();
      bench.record(TALLYROOM, await liveVote(bench, { venue, election, phones, ms }));
      await election.audit();
      if (!db) return;
      const ballots = ballotsLike(election.poll, phones.length);
      const timings = await onSchedule(ballots.length, ms, (index) => commitBallot(db, ballots[index] as BallotDoc));
      bench.record(BARE_TRANSACTION, latencies('commit', timings.latencies));
    });
  },

  targets: (median) => [
    atMost(
      'vote to display beyond a bare transaction, ms',
      median(TALLYROOM, 'vote to display p50') - median(BARE_TRANSACTION, 'commit p50'),
      20,
    ),
  ],
};
