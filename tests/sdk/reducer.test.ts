import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ballotOf, currentPoll, INITIAL_STATE, TallyroomError, timeLeft } from '../../client-sdk/src/index.ts';
import { reduce } from '../../client-sdk/src/state/reducer.ts';
import { createStore } from '../../client-sdk/src/state/store.ts';

const poll = (id, more = {}) => ({ id, kind: 'choice', version: 1, position: 0, round: 1, status: 'open', ...more });
const ballot = (seq, answer = ['a']) => ({ poll: 'p', answer, seq });
const item = (id, more = {}) => ({ id, text: id, order: 1, ...more });
const tap = (vote, status, code) => ({
  type: 'tap',
  vote,
  status,
  error: code ? new TallyroomError({ code, message: code }) : null,
});
const news = (version, items, gone = []) => ({ type: 'items', update: { poll: 'p', version, items, gone } });
const snapshot = (more = {}) => ({
  type: 'snapshot',
  receivedAt: 1000,
  snapshot: {
    room: { code: 'ROOM', version: 5, current: 'p' },
    polls: [poll('p')],
    results: [],
    ballots: [],
    items: [],
    player: null,
    leaderboard: null,
    present: 1,
    now: 1000,
    ...more,
  },
});

function freeze(value) {
  if (value && typeof value === 'object' && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

/** Every state and action is frozen, so a reducer that writes in place throws. */
const run = (state, ...actions) => actions.reduce((held, action) => reduce(freeze(held), freeze(action)), state);
const joined = (...actions) => run(INITIAL_STATE, snapshot(), ...actions);

describe('the connection status', () => {
  it('is connecting until the first snapshot, and reconnecting only after it', () => {
    expect(run(INITIAL_STATE, { type: 'disconnected' }).status).toBe('connecting');
    expect(joined().status).toBe('connected');
    expect(joined({ type: 'disconnected' })).toMatchObject({ status: 'reconnecting', polls: [{ id: 'p' }] });
  });
});

it('keeps results that are to follow a snapshot, unless they are from before a restore', () => {
  const results = { poll: 'p', version: 4, kind: 'board' };
  const state = joined({ type: 'results', results });
  expect(run(state, snapshot({ more: { p: 4 } })).results).toEqual({ p: results });
  expect(run(state, snapshot({ more: { p: 3 } })).results).toEqual({});
  expect(run(state, snapshot()).results).toEqual({});
});

describe('polls and results', () => {
  const shown = (version) => ({
    type: 'results',
    results: { poll: 'p', version, kind: 'choice', counts: { a: version } },
  });
  const hidden = (version) => ({ type: 'results', results: { poll: 'p', version } });

  it('keeps the polls in running order as they move', () => {
    const state = joined({ type: 'poll', poll: poll('q', { position: 1 }) });
    const moved = run(state, { type: 'poll', poll: poll('p', { version: 2, position: 2 }) });
    expect(state.polls.map(({ id }) => id)).toEqual(['p', 'q']);
    expect(moved.polls.map(({ id }) => id)).toEqual(['q', 'p']);
    expect(currentPoll(moved).version).toBe(2);
  });

  it('returns the very same state for what is stale', () => {
    const state = joined(shown(4));
    const stale = [shown(3), hidden(4), { type: 'poll', poll: poll('p', { version: 0 }) }];
    expect(run(state, ...stale, { type: 'room', room: { version: 4 } })).toBe(state);
  });

  it('ends on the newest results in any order of arrival, and at that version on those with counts', () => {
    const events = fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.boolean()), { minLength: 1 });
    const converges = fc.property(events, (list) => {
      const newest = Math.max(...list.map(([version]) => version));
      const best = list.some(([version, shows]) => shows && version === newest) ? shown(newest) : hidden(newest);
      const state = joined(...list.map(([version, shows]) => (shows ? shown : hidden)(version)));
      expect(state.results.p).toEqual(best.results);
    });
    fc.assert(converges, { seed: 1 });
  });

  it("keeps a quiz's right options against the same version without them", () => {
    const quiz = (more) => ({ type: 'poll', poll: poll('p', { kind: 'quiz', version: 2, ...more }) });
    expect(joined(quiz(), quiz({ correct: ['a'] }), quiz()).polls[0].correct).toEqual(['a']);
  });

  it('leaves alone what an event is not about', () => {
    const before = joined(
      { type: 'ballot', ballot: ballot(1) },
      { type: 'results', results: { poll: 'q', version: 1 } },
    );
    const after = run(before, shown(2));
    for (const part of ['room', 'polls', 'ballots', 'items']) expect(after[part]).toBe(before[part]);
    expect(after.results.q).toBe(before.results.q);
  });

  it('forgets all of a removed poll', () => {
    const state = joined(shown(1), { type: 'ballot', ballot: ballot(1) }, news(1, [item('i')]));
    const { polls, results, ballots, items } = run(state, { type: 'removed', poll: 'p' });
    expect({ polls, results, ballots, items }).toEqual({ polls: [], results: {}, ballots: {}, items: {} });
  });

  it("counts down by the server's clock", () => {
    const state = run(INITIAL_STATE, snapshot({ now: 61_000 }));
    expect(timeLeft(state, poll('p', { deadline: 71_000 }), 3000)).toBe(8000);
    expect(timeLeft(state, poll('p', { deadline: 71_000 }), 99_000)).toBe(0);
    expect(timeLeft(state, poll('p', { deadline: null }))).toBeNull();
  });
});

describe('ballots', () => {
  it('never lowers a seq for a late acknowledgement or event', () => {
    const state = joined({ type: 'ballot', ballot: ballot(9, ['b']) });
    for (const type of ['counted', 'ballot']) {
      expect(ballotOf(run(state, { type, ballot: ballot(8) }), 'p')).toMatchObject({
        answer: ['b'],
        stored: { seq: 9 },
      });
    }
  });

  it('shows the tap while it is on its way, and the stored answer once it is refused', () => {
    const sending = joined(tap(ballot(2, ['b']), 'sending'), { type: 'ballot', ballot: ballot(1) });
    expect(ballotOf(sending, 'p')).toMatchObject({ status: 'sending', answer: ['b'], stored: ballot(1) });
    const refused = run(sending, tap(ballot(2, ['b']), 'refused', 'poll_closed'));
    expect(ballotOf(refused, 'p')).toMatchObject({ status: 'refused', answer: ['a'], error: { code: 'poll_closed' } });
  });

  it('ends a refusal only for a ballot newer than what was refused', () => {
    const refused = joined(tap(ballot(5), 'refused', 'poll_closed'));
    for (const arrive of [
      (stored) => ({ type: 'ballot', ballot: stored }),
      (stored) => snapshot({ ballots: [stored] }),
    ]) {
      expect(ballotOf(run(refused, arrive(ballot(4))), 'p').status).toBe('refused');
      expect(ballotOf(run(refused, arrive(ballot(6))), 'p').status).toBe('counted');
    }
  });

  it('lets a snapshot replace what is stored, but not a waiting tap', () => {
    const other = { type: 'ballot', ballot: { ...ballot(1), poll: 'old' } };
    const state = joined(other, tap(ballot(7, ['b']), 'waiting'), snapshot({ ballots: [ballot(3)] }));
    expect(ballotOf(state, 'old')).toBeUndefined();
    expect(ballotOf(state, 'p')).toMatchObject({ status: 'waiting', answer: ['b'], stored: ballot(3) });
  });
});

describe('followed items', () => {
  it('keeps the newest news of each, and does not bring back one that is gone', () => {
    const state = joined(
      news(5, [item('mine'), item('i', { key: '__proto__', votes: 5 }), item('j', { key: 'j' })]),
      news(6, [], ['j']),
      news(4, [item('i', { key: '__proto__', votes: 4 })], ['mine']),
      news(5, [item('i', { key: '__proto__' }), item('j', { key: 'j' })]),
    );
    expect([...state.items.p.watched]).toEqual([['__proto__', item('i', { key: '__proto__', votes: 5 })]]);
    expect(state.items.p.own).toEqual([item('mine')]);
  });

  it('keeps watched items through a snapshot, which replaces the own ones', () => {
    const state = joined(news(5, [item('mine'), item('i', { key: 'k' })]), snapshot());
    expect(state.items.p.own).toEqual([]);
    expect(state.items.p.watched.has('k')).toBe(true);
  });
});

describe('the store', () => {
  it('works unbound, and leaves every listener with the newest state even if one changes it', () => {
    const { subscribe, getState, dispatch } = createStore();
    const seen = [];
    subscribe(({ present }) => present === 1 && dispatch({ type: 'presence', present: 2 }));
    const stop = subscribe(({ present }) => seen.push(present));
    dispatch({ type: 'presence', present: 1 });
    dispatch({ type: 'presence', present: 2 });
    stop();
    dispatch({ type: 'presence', present: 3 });
    expect(seen).toEqual([2, 2]);
    expect(getState()).toBe(getState());
  });
});
