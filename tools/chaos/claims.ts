import { RECOVERY_MS } from './checker/screens.ts';
import type { Stage } from './faults/fault.ts';
import { inTime, until } from './until.ts';

/** The server lets a vote wait 10 s. */
const UNAVAILABLE_MS = 11_000;

/** Waits for something that must take no longer than a recovery may. */
export async function promptly({ late }: Stage, what: string, work: Promise<unknown>): Promise<void> {
  const startedAt = performance.now();
  await inTime(what, work);
  const tookMs = Math.round(performance.now() - startedAt);
  if (tookMs > RECOVERY_MS) late(`${what} took ${tookMs} ms`);
}

/** Every process that is well takes a vote, and every display in one then shows those votes. */
export async function voteEverywhere({ nodes, crowd, talk, database }: Stage): Promise<void> {
  const well = nodes.filter((node) => node.well);
  const counted = await Promise.all(well.map((node) => crowd.voteThrough(node)));
  if (counted.includes(false)) throw new Error('A vote in an open poll was refused');
  const { id } = talk.polls.changeable;
  const { version } = await database.db.collection('polls').findOne({ _id: id });
  await until('live results', () => well.every((node) => crowd.post(node).display.version(id) >= version));
}

/** With MongoDB down, each process says so in time, and the SDK keeps the vote. */
export async function expectUnavailable({ nodes, crowd, complain, late, note }: Stage): Promise<void> {
  const answers = nodes
    .filter(({ well }) => well)
    .map(async (node) => {
      const { voter } = crowd.post(node);
      const sentAt = performance.now();
      void crowd.voteThrough(node);
      const send = voter.tap.sends.at(-1);
      const reply = await until(`${node.name} to answer a vote`, () => send?.reply);
      const tookMs = Math.round(performance.now() - sentAt);
      if (reply !== 'unavailable') complain(`With MongoDB down, ${node.name} said ${reply}`);
      if (tookMs > UNAVAILABLE_MS) late(`${node.name} said ${reply} after ${tookMs} ms`);
      await until('the SDK to send it again', () =>
        voter.tap.sends.some((next) => next !== send && next.seq === send?.seq),
      );
      if (voter.pending === 0) complain(`The SDK of ${voter.name} did not hold its vote`);
      const [ready, alive] = await Promise.all(['readyz', 'healthz'].map((path) => fetch(`${node.url}/${path}`)));
      if (ready?.status !== 503) complain(`With MongoDB down, /readyz of ${node.name} said ${ready?.status}`);
      if (alive?.status !== 200) complain(`With MongoDB down, /healthz of ${node.name} said ${alive?.status}`);
      return tookMs;
    });
  note(`all three members died; votes were answered within ${Math.max(...(await Promise.all(answers)))} ms`);
}
