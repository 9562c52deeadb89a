import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useTwoApps } from '../support/cluster.ts';
import { rowsOf, useDirectDb } from '../support/database.ts';
import { voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const cluster = useTwoApps(useDatabase());
const db = useDirectDb(cluster.mongodbUri);
const VOTERS = 4;

/** Each voter's choices in the order they made them (an empty one retracts), and the bursts in which the network delivers them. */
const stories = fc
  .array(fc.record({ voter: fc.nat(VOTERS - 1), picks: fc.subarray([0, 1, 2]) }), { minLength: 1, maxLength: 12 })
  .chain((choices) => {
    const send = fc.record({ choice: fc.nat(choices.length - 1), process: fc.nat(1), reversed: fc.boolean() });
    const bursts = fc.array(fc.array(send, { minLength: 1, maxLength: 10 }), { minLength: 1, maxLength: 3 });
    return fc.record({ choices: fc.constant(choices), bursts });
  });

describe('promise 2: the tally equals the ballots', () => {
  it("after any retried, reordered, changed and retracted votes, counts each voter's latest choice", async () => {
    const room = await createRoom(cluster.a);
    const onA = await votersIn(room, VOTERS);
    const onB = await Promise.all(onA.map(({ secret }) => voterIn({ ...room, url: cluster.b }, secret)));

    const property = fc.asyncProperty(stories, async ({ choices, bursts }) => {
      const poll = await room.open({ maxChoices: 3 });
      const ids = optionIds(poll);
      const latest = new Map();
      for (const burst of bursts) {
        const before = new Map(latest);
        for (const { choice } of burst)
          latest.set(choices[choice].voter, Math.max(choice, latest.get(choices[choice].voter) ?? 0));
        await Promise.all(
          burst.map(async ({ choice, process, reversed }) => {
            const { voter, picks } = choices[choice];
            const answer = (reversed ? picks.toReversed() : picks).map((pick) => ids[pick]);
            const reply = await [onA, onB][process][voter].vote(poll, answer.length ? answer : null, {
              seq: choice + 1,
            });
            if (choice === latest.get(voter)) expect(reply.ok).toBe(true);
            else if (choice < before.get(voter)) expect(reply.code).toBe('superseded');
            else expect(reply.code ?? 'ok').toMatch(/^(ok|superseded)$/);
          }),
        );
      }

      const standing = [...latest.values()].map((choice) => choices[choice].picks).filter((picks) => picks.length > 0);
      const counts = Object.fromEntries(
        ids.map((id, pick) => [id, standing.filter((picks) => picks.includes(pick)).length]),
      );
      expect(await room.results(poll)).toMatchObject({ voters: standing.length, counts });
      expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: standing.length });
    });
    await fc.assert(property, { seed: 20261230, numRuns: 25 });
  });

  it('passes every audit while votes pour in through two processes', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open();
    const ids = optionIds(poll);
    const voters = [...(await votersIn(room, 25)), ...(await votersIn({ ...room, url: cluster.b }, 25))];
    let auditing = true;
    const voting = voters.map(async (voter, index) => {
      for (let turn = index; auditing; turn++) await voter.vote(poll, turn % 4 === 3 ? null : [ids[turn % 4]]);
    });

    const versions = new Set();
    try {
      while (versions.size < 10) {
        const audit = await room.audit(poll);
        expect(audit).toMatchObject({ ok: true, differences: [] });
        versions.add(audit.version);
      }
    } finally {
      auditing = false;
      await Promise.all(voting);
    }
  });

  it('fails the audit when a ballot is removed behind its back', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open();
    const [tea] = optionIds(poll);
    for (const voter of await votersIn(room, 2)) await voter.vote(poll, [tea]);
    await db.collection('ballots').deleteOne(rowsOf(poll.id), { writeConcern: { w: 'majority' } });
    expect(await room.audit(poll)).toMatchObject({
      ok: false,
      differences: [
        { counter: 'voters', stored: 2, counted: 1 },
        { counter: tea, stored: 2, counted: 1 },
      ],
    });
  });
});
