// An entry of its own, so that only those who check formal ballots load the cryptography.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { checkProof, checkReceipt, type Fault, type OwnBallot, trackersOf } from '../../model/formal/check.ts';
import { NOBLE } from '../../model/formal/noble.ts';
import {
  type Entitlement,
  LIMITS,
  type MemberLine,
  type Poll,
  type Proof,
  type Receipt,
  type Results,
} from '../../model/index.ts';
import type { VoteOptions, VoterClient } from './clients/voter.ts';
import { backoff } from './connection/backoff.ts';
import type { TallyroomError } from './error.ts';
import { idOf, type PollRef } from './poll-ref.ts';
import { ballotOf, pollOf, resultsOf } from './state/selectors.ts';

export type { Fault };

/**
 * What a device has found out about its ballot: it has `none`; the receipt is good, and there is no record to check yet
 * (`received`) or never will be (`void`); the ballot and the results are in the record (`counted`); or there is a `fault`.
 */
export type BallotCheck =
  | { status: 'none' }
  | { status: 'received' | 'void'; receipt: Receipt }
  | { status: 'counted'; receipt: Receipt; root: string }
  | { status: 'alarm'; fault: Fault; receipt: Receipt | undefined };

/** The finding for one of a device's ballots: its own, or with `for` one that it cast as a proxy for the member `name`. */
export type HeldCheck = BallotCheck & Partial<Pick<Entitlement, 'for' | 'name'>>;

type Which = Pick<VoteOptions, 'for'>;

export interface CheckOptions {
  /** Stops asking for the proof, of which heavy ballots take many parts. The check then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** What a page has drawn, to check in place of the client's newest state, which a server can swap during the check. */
  shown?: { poll: Poll; results: Results | undefined };
}

/** Whether a ballot in this poll can be other than one vote that only its member casts. If so, ask `getEntitlements`. */
export function hasWeightsOrProxies({ roll }: Poll): boolean {
  return !!roll && (roll.weight !== roll.members || !!roll.proxies);
}

/** A poll's results follow the poll by a moment. Any that show a count are checked, whatever version they claim. */
function hasCaughtUp(results: Results | undefined, poll: Poll): boolean {
  return !!results && (!!results.kind || results.version >= poll.version);
}

async function untilResults(client: VoterClient, poll: Poll, signal: AbortSignal | undefined): Promise<void> {
  await new Promise<void>((resolve) => {
    const look = (): void => {
      const state = client.getState();
      if (state.status !== 'closed' && !signal?.aborted && !hasCaughtUp(resultsOf(state, poll), poll)) return;
      stop();
      signal?.removeEventListener('abort', look);
      resolve();
    };
    const stop = client.subscribe(look);
    signal?.addEventListener('abort', look);
    look();
  });
  signal?.throwIfAborted();
}

/** Undefined if this device has no acknowledged ballot for that member. */
async function readOwn(client: VoterClient, poll: Poll, which: Which): Promise<OwnBallot | undefined> {
  // A device that has lost its receipt gets it by sending the same answer again.
  const { stored, answer } = ballotOf(client.getState(), poll, which) ?? {};
  if (stored && answer != null && poll.record && poll.record.state !== 'void') {
    if (!client.getKeptBallot(poll, which)?.member) await client.vote(poll, answer, which);
  }
  const kept = client.getKeptBallot(poll, which);
  if (kept?.member === undefined) return undefined;
  const shown = kept.shown?.record ? kept.shown : poll;
  let { told } = kept;
  if (!told && hasWeightsOrProxies(shown)) {
    told = (await client.getEntitlements(shown)).find((each) => each.for === which.for);
  }
  return { ...kept, shown, told, room: client.getState().room?.code } as OwnBallot;
}

/** Many heavy ballots take more requests than a socket may send at once, and starting again would never get through. */
async function askForPart(ask: () => Promise<Proof>, failures = 0): Promise<Proof> {
  try {
    return await ask();
  } catch (error) {
    if ((error as TallyroomError).code !== 'rate_limited') throw error;
    await new Promise((resolve) => setTimeout(resolve, backoff(failures, Math.random())));
    return askForPart(ask, failures + 1);
  }
}

/** Undefined if the server refuses for good. */
async function askForProof(
  client: VoterClient,
  poll: Poll,
  trackers: string[],
  { signal, shown }: CheckOptions,
): Promise<Proof | undefined> {
  const partFrom = (start: number): Promise<Proof> =>
    askForPart(() => {
      signal?.throwIfAborted();
      return client.getProof(poll, trackers.slice(start, start + LIMITS.provedTrackers));
    });
  try {
    const [proof] = await Promise.all([partFrom(0), shown ?? untilResults(client, poll, signal)]);
    for (let start = LIMITS.provedTrackers; start < trackers.length; start += LIMITS.provedTrackers) {
      proof.ballots.push(...(await partFrom(start)).ballots);
    }
    return { ...proof, ballots: [...proof.ballots] };
  } catch (error) {
    signal?.throwIfAborted();
    const { temporary, code } = error as TallyroomError;
    if (temporary || code === 'closed' || client.getState().status === 'closed') throw error;
    return undefined;
  }
}

async function check(client: VoterClient, ref: PollRef, options: CheckOptions, only?: Which): Promise<HeldCheck[]> {
  await client.ready;
  const { shown } = options;
  const poll = shown?.poll ?? pollOf(client.getState(), idOf(ref)) ?? (await client.load(ref));
  const stored = Object.values(client.getState().ballots[poll.id] ?? {}).map((ballot) => ballot.stored?.for);
  const members = only ? [only.for] : new Set([undefined, ...(client.getKeptBallot(poll)?.held ?? []), ...stored]);
  const read = await Promise.all(
    [...members].map(async (member) => ({ member, own: await readOwn(client, poll, { for: member }) })),
  );
  const ballots = read.flatMap(({ member, own }) =>
    own ? { own, member, inReceipt: checkReceipt(NOBLE, own, poll) } : [],
  );

  const state = poll.record?.state;
  const trackers = ballots.flatMap(({ own, inReceipt }) => (inReceipt ? [] : trackersOf(NOBLE, own)));
  const isDue = state === 'written' && trackers.length > 0 && (!shown || hasCaughtUp(shown.results, poll));
  const proof = isDue ? await askForProof(client, poll, trackers, options) : undefined;
  const results = shown ? shown.results : resultsOf(client.getState(), poll);
  function finding({ receipt }: OwnBallot, inReceipt: Fault | undefined): BallotCheck {
    if (inReceipt) return { status: 'alarm', fault: inReceipt, receipt };
    if (!isDue) return { status: state === 'void' ? 'void' : 'received', receipt };
    if (!proof) return { status: 'alarm', fault: 'record', receipt };
    const part = { ...proof, ballots: proof.ballots.splice(0, receipt.lines.length) };
    const fault = checkProof(NOBLE, receipt, { poll, results, proof: part });
    return fault ? { status: 'alarm', fault, receipt } : { status: 'counted', receipt, root: proof.root };
  }
  return ballots.map(({ own, member, inReceipt }) => ({
    ...finding(own, inReceipt),
    ...(member !== undefined && { for: member, name: own.told?.name }),
  }));
}

/**
 * Checks this device's ballot in a formal poll: its receipt, and once the record is written, that the question, the
 * ballot and the results in the client's state are all in it. Rejects with a temporary error if the server is away.
 */
export async function checkBallot(client: VoterClient, poll: PollRef, which: Which = {}): Promise<HeldCheck> {
  return (await check(client, poll, {}, which))[0] ?? { status: 'none' };
}

/** The same for each ballot that this device has cast: the voter's own first, and then those that they hold by proxy. */
export function checkBallots(client: VoterClient, poll: PollRef, options: CheckOptions = {}): Promise<HeldCheck[]> {
  return check(client, poll, options);
}

/** The members in a list of who voted. Null if it is not the list whose hash the results give. */
export function readVoted(text: string, votedHash: string): MemberLine[] | null {
  if (bytesToHex(sha256(utf8ToBytes(text))) !== votedHash) return null;
  return text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
}
