import { setTimeout as sleep } from 'node:timers/promises';
import { ballotOf, createVoterClient, type Poll, REACTIONS, resultsOf, type VoterClient } from 'tallyroom-client';
import type { HiddenResults } from '../../../model/index.ts';
import { hasBallotPerItem, kindOf } from '../../../model/kinds/index.ts';
import type { Picker } from '../../../model/kinds/kind.ts';

const BUSY_PAUSE_MS = 2500;
const IDLE_PAUSE_MS = 20_000;

/** Favours the front of the list, so that the results have a shape. */
const pick: Picker = (entries) =>
  entries[Math.floor(Math.random() ** 1.7 * entries.length)] as (typeof entries)[number];

async function answer(client: VoterClient, poll: Poll, seat: number): Promise<void> {
  const given = kindOf(poll).demo.answer({ ...poll, settings: poll }, pick, seat);
  if (!hasBallotPerItem(poll)) return void (given !== undefined && (await client.vote(poll, given)));
  if (given && !client.getState().items[poll.id]?.own.length) await client.submit(poll.id, String(given));
  const { items = [] } = resultsOf(client.getState(), poll) as HiddenResults;
  if (items.length > 0) await client.vote(poll, true, { item: pick(items) });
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
