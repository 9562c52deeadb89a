import { describe, expect, it } from 'vitest';
import { instantRunoff } from '../../model/kinds/runoff.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, voterIn } from '../support/sockets.ts';

const server = useApp();

const runoff = (options: string, ballots: Record<string, number>) =>
  instantRunoff(
    [...options],
    Object.entries(ballots).map(([answer, count]) => ({ answer: [...answer], ballots: count })),
  );

describe('an instant runoff', () => {
  it('ends at once on a majority, but not on exactly half', () => {
    expect(runoff('abc', { a: 3, b: 1, c: 1 }).rounds).toEqual([{ counts: { a: 3, b: 1, c: 1 }, eliminated: null }]);
    expect(runoff('abc', { a: 3, b: 2, ca: 1 }).rounds).toHaveLength(2);
  });

  it('needs a majority only of the ballots still live', () => {
    expect(runoff('abc', { a: 4, b: 3, c: 2 })).toEqual({
      winner: 'a',
      tied: [],
      rounds: [
        { counts: { a: 4, b: 3, c: 2 }, eliminated: 'c' },
        { counts: { a: 4, b: 3 }, eliminated: null },
      ],
    });
  });

  it('breaks a tie for last by the round before, and then against the option listed last', () => {
    const eliminated = (result) => result.rounds.map((round) => round.eliminated);
    expect(eliminated(runoff('abcd', { a: 5, b: 2, c: 3, db: 1 }))).toEqual(['d', 'b', null]);
    expect(eliminated(runoff('abcd', { a: 3, b: 2, c: 1, d: 1 }))).toEqual(['d', 'c', null]);
  });

  it('shows a tie for the win as a tie, and names nobody without ballots', () => {
    expect(runoff('abc', { a: 3, b: 2, cb: 1 })).toMatchObject({ winner: null, tied: ['a', 'b'] });
    expect(runoff('abc', { ab: 1, bc: 1, ca: 1 })).toMatchObject({ winner: null, tied: ['a', 'b', 'c'] });
    expect(runoff('ab', {})).toMatchObject({ winner: null, tied: [] });
  });
});

describe('a ranking', () => {
  async function rank(ballots: number[][]) {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'ranking', options: ['A', 'B', 'C'] });
    const ids = optionIds(poll);
    await Promise.all(
      ballots.map(async (ballot) =>
        (await voterIn(room)).vote(
          poll,
          ballot.map((place) => ids[place]),
        ),
      ),
    );
    return { room, poll, ids };
  }

  it('shows Borda points and the pairwise table live, and the runoff only while closed', async () => {
    const { room, poll, ids } = await rank([[0, 1, 2], [0], [2, 1], [2, 1, 0], [1, 2]]);
    const [a, b, c] = ids;
    const display = await displayIn(room);
    expect(display.results(poll)).toEqual({
      poll: poll.id,
      version: expect.any(Number),
      kind: 'ranking',
      voters: 5,
      borda: { [a]: 4, [b]: 5, [c]: 5 },
      pairwise: { [a]: { [b]: 2, [c]: 2 }, [b]: { [a]: 3, [c]: 2 }, [c]: { [a]: 3, [b]: 2 } },
      condorcet: null,
    });
    await room.act(poll, 'close');
    await expect
      .poll(() => display.results(poll).runoff)
      .toMatchObject({ winner: c, rounds: [{ eliminated: b }, { counts: { [a]: 2, [c]: 3 } }] });
    await room.act(poll, 'reopen');
    await expect.poll(() => display.results(poll).runoff).toBeUndefined();
  });

  it('names the option that beats every other', async () => {
    const { room, poll, ids } = await rank([[0, 1], [2, 1], [1]]);
    expect((await room.results(poll)).condorcet).toBe(ids[1]);
  });

  it('treats another order as another answer, and refuses a repeated option', async () => {
    const {
      room,
      poll,
      ids: [a, b],
    } = await rank([]);
    const voter = await voterIn(room);
    await voter.vote(poll, [a, b], { seq: 1 });
    expect(await voter.vote(poll, [b, a], { seq: 1 })).toMatchObject({ code: 'superseded' });
    expect(await voter.vote(poll, [a, a], { seq: 2 })).toMatchObject({ code: 'invalid' });
  });
});
