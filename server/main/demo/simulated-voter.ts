import { setTimeout as sleep } from 'node:timers/promises';
import { ballotOf, createVoterClient, type Poll, REACTIONS, resultsOf, type VoterClient } from 'tallyroom-client';
import { pick, simulatedAnswer } from './answers.ts';
import { OPINIONS, QUESTIONS } from './sample.ts';

const BUSY_PAUSE_MS = 2500;
const IDLE_PAUSE_MS = 20_000;

/** The nth voter has the nth question and the nth opinion, so that no text appears twice. */
async function answer(client: VoterClient, poll: Poll, seat: number): Promise<void> {
  if (poll.kind === 'text') {
    if (OPINIONS[seat]) await client.vote(poll, OPINIONS[seat]);
  } else if (poll.kind === 'board') {
    const question = QUESTIONS[seat];
    if (question && !client.getState().items[poll.id]?.own.length) await client.submit(poll, question);
    const results = resultsOf(client.getState(), poll);
    if (results?.items?.length) await client.vote(poll, true, { item: pick(results.items) });
  } else {
    await client.vote(poll, simulatedAnswer(poll));
  }
}

/** Answers each open poll once. After that it now and then changes its mind on the current one, or reacts. */
async function takePart(client: VoterClient, seat: number, signal: AbortSignal): Promise<void> {
  const met = new Set<string>();
  let idleUntil = 0;
  for (;;) {
    await sleep(Math.random() * BUSY_PAUSE_MS, undefined, { signal });
    const state = client.getState();
    if (state.status === 'closed') return;
    const open = state.polls.filter((poll) => poll.status === 'open');
    const current = open.find((poll) => poll.id === state.room?.current);
    const fresh = [current, ...open].find((poll) => poll && !met.has(poll.id));
    if (!fresh && performance.now() < idleUntil) continue;
    idleUntil = performance.now() + Math.random() * IDLE_PAUSE_MS;

    const poll = fresh ?? current;
    if (poll) met.add(poll.id);
    const final = poll && !poll.allowChange && ballotOf(state, poll) !== undefined;
    const act =
      poll && !final && (fresh || Math.random() < 0.8) ? answer(client, poll, seat) : client.react(pick(REACTIONS));
    // The presenter may have closed or changed the poll meanwhile, as with a real audience.
    await act.catch(() => {});
  }
}

/** One voter, who goes through the SDK like any phone, until `signal` aborts. */
export function simulateVoter(url: string, code: string, seat: number, signal: AbortSignal): void {
  const client = createVoterClient(url, code);
  signal.addEventListener('abort', client.close);
  client.ready
    .then(() => client.setNickname(`Simulated ${seat + 1}`))
    .then(() => takePart(client, seat, signal))
    .catch(client.close);
}
