import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check } from '../../tools/chaos/checker/check.ts';
import { FAULTS, planRounds } from '../../tools/chaos/faults/plan.ts';

/** Ann chose tea and changed to coffee, Bo voted and retracted, and the poll closed. */
function sound() {
  const vote = (voter, seq, answer) => ({ poll: 'p', voter, seq, answer });
  const tally = () => ({ voters: 1, counts: { tea: 0, coffee: 1 } });
  const sent = [vote('ann', 1, ['tea']), vote('ann', 2, ['coffee']), vote('bo', 1, ['tea']), vote('bo', 2, null)];
  const screen = {
    name: 'display',
    seen: [3, 3, 7].map((version, index) => ({ of: 'results', poll: 'p', version, at: 1000 * index })),
    shows: { p: tally() },
  };
  const poll = { id: 'p', version: 7, closed: true, ...tally() };
  const sends = sent.map((each) => ({ ...each, at: 0, reply: 'ok' }));
  const history = { sends, screens: [screen], closes: [{ poll: 'p', version: 7 }], recoveredAt: 0 };
  const stored = { ballots: [{ ...sent[1] }, { ...sent[3] }], polls: [poll] };
  const [ann, bo] = stored.ballots;
  const failed = () => check(history, stored).map((violation) => violation.check);
  return { history, stored, sends, screen, poll, ann, bo, failed };
}

describe('the checker', () => {
  it('passes a sound history', () => {
    expect(sound().failed()).toEqual([]);
  });

  it.each([undefined, 'unavailable'])('lets a later vote with the reply %s be stored or not', (reply) => {
    const { sends, ann, failed } = sound();
    sends.push({ ...ann, seq: 3, reply });
    expect(failed()).toEqual([]);
    ann.seq = 3;
    expect(failed()).toEqual([]);
  });

  it('finds an acknowledged ballot that is missing', () => {
    const { history, stored } = sound();
    stored.ballots.pop();
    expect(check(history, stored)).toMatchObject([{ check: 'acknowledged', lost: 1 }]);
  });

  it('finds an acknowledged change that was undone', () => {
    const { sends, ann, failed } = sound();
    sends.unshift({ ...ann, seq: 3, answer: ['tea'], reply: 'ok' });
    expect(failed()).toEqual(['acknowledged']);
  });

  it('finds a ballot with the acknowledged seq and another answer', () => {
    const { sends, failed } = sound();
    sends[1].answer = ['tea'];
    expect(failed()).toEqual(['acknowledged', 'refused']);
  });

  it.each(['poll_closed', 'already_voted', 'superseded', 'rate_limited'])(
    'finds a stored vote that got %s',
    (reply) => {
      const { sends, failed } = sound();
      sends[1].reply = reply;
      expect(failed()).toEqual(['refused']);
    },
  );

  it('finds a ballot that nobody sent', () => {
    const { stored, bo, failed } = sound();
    stored.ballots.push({ ...bo, voter: 'nobody' });
    expect(failed()).toEqual(['refused']);
  });

  it.each([
    [{ counts: { coffee: 0 } }, { lost: 1, doubled: 0 }],
    [{ counts: { coffee: 2 } }, { lost: 0, doubled: 1 }],
    [{ counts: { tea: 1 } }, { lost: 1, doubled: 1 }],
    [{ voters: 2 }, { lost: 0, doubled: 0 }],
  ])('finds a tally with %j', (wrong, counted) => {
    const { history, stored, poll } = sound();
    Object.assign(poll, wrong);
    expect(check(history, stored)).toMatchObject([{ check: 'recount', ...counted }]);
  });

  it('recounts a board by item, and each voter once', () => {
    const { history, stored, sends, ann, failed } = sound();
    const upvotes = ['x', 'y'].map((item) => ({ ...ann, poll: 'b', item, answer: true }));
    const board = { id: 'b', version: 1, voters: 1, counts: { x: 1, y: 1 } };
    history.screens = [];
    sends.push(...upvotes.map((vote) => ({ ...vote, reply: 'ok' })));
    stored.ballots.push(...upvotes);
    stored.polls.push(board);
    expect(failed()).toEqual([]);
    board.counts = { x: 2, y: 0 };
    expect(failed()).toEqual(['recount']);
  });

  it('finds a poll that moved after its close, or lost it', () => {
    const [moved, open] = [sound(), sound()];
    moved.history.closes[0].version = 6;
    open.poll.closed = false;
    expect([moved.failed(), open.failed()]).toEqual([['closed'], ['closed']]);
  });

  it('finds a version that went back', () => {
    const { screen, failed } = sound();
    screen.seen[1].version = 2;
    expect(failed()).toEqual(['versions']);
  });

  it('allows a screen 5 s after recovery, and no more', () => {
    const { screen, failed } = sound();
    screen.seen[2].at = 5000;
    expect(failed()).toEqual([]);
    screen.seen[2].at = 5001;
    expect(failed()).toEqual(['converged']);
  });

  it('finds a screen that never got the final version, shows other counts, or shows none', () => {
    const [stale, wrong, blank] = [sound(), sound(), sound()];
    stale.screen.seen.pop();
    wrong.screen.shows.p.counts.tea = 1;
    blank.screen.shows = {};
    for (const { failed } of [stale, wrong, blank]) expect(failed()).toEqual(['converged']);
  });

  it('shares no code with the server or the SDK', () => {
    const folder = join(import.meta.dirname, '../../tools/chaos/checker');
    const source = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
    const outside = source.join().match(/(?<= from ')(?!\.\/)[^']+/g);
    expect(new Set(outside)).toEqual(new Set(['node:crypto', 'mongodb']));
  });
});

describe('a plan', () => {
  it('has every fault alone, and mixes that follow the seed', () => {
    expect(planRounds('alone', 1).flat()).toEqual(Object.keys(FAULTS));
    expect(planRounds('mixed', 1)).toEqual(planRounds('mixed', 1));
    expect(planRounds('mixed', 1)).not.toEqual(planRounds('mixed', 2));
  });

  it('takes faults by name, and refuses an unknown one', () => {
    expect(planRounds('redis-kill,process-kill+primary-kill', 1)).toEqual([
      ['redis-kill'],
      ['process-kill', 'primary-kill'],
    ]);
    expect(() => planRounds('redis-kill+flood', 1)).toThrow('There is no fault "flood"');
  });
});
