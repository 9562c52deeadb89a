import assert from 'node:assert/strict';
import { RECOVERY_MS } from '../checker/screens.ts';
import { promptly } from '../claims.ts';
import type { HeldCommand } from '../cluster/database-link.ts';
import { type RedisSpy, spyOnRedis, untilLeaseHeld } from '../cluster/redis-spy.ts';
import type { ServerNode } from '../cluster/server-node.ts';
import { nextChoice } from '../crowd/talk.ts';
import { until } from '../until.ts';
import { type Fault, holdBallots, pickNode, type Stage, writesBallots } from './fault.ts';

/** Past the lease, a turn, the queue of turns, and the SDK's wait for an acknowledgement. */
const FROZEN_MS = 17_000;
const TAPS_AT_ONCE = 8;
const BETWEEN_TAPS_MS = 250;

export async function kill(node: ServerNode): Promise<void> {
  assert.equal((await node.end('kill'))?.signal, 'SIGKILL');
}

/** A process whose patience ran out writes without its turn, so this may take several tries. */
function holdTurn(stage: Stage, spy: RedisSpy, node: ServerNode): Promise<HeldCommand> {
  return until(`${node.name} to hold a turn`, async () => {
    const held = await holdBallots(stage, node);
    const [first] = await spy.turns(stage.talk.polls.changeable.id);
    return first === node ? held : held.forward();
  });
}

/** Taps in several polls at once, until two of them share a transaction. */
async function holdSharedBallots({ crowd, talk, dice }: Stage, node: ServerNode): Promise<void> {
  const pollsIn = (message: Buffer): number =>
    Object.values(talk.polls).filter(({ id }) => message.includes(id)).length;
  // A board's ballots are in a write of their own, so it is the write of the polls that shows a shared transaction.
  let shared: string | undefined;
  const held = node.link.hold(`${node.name} to write the ballots of two polls`, (command, message) => {
    const transaction = `${command.lsid?.id} ${command.txnNumber}`;
    if (command.update === 'polls' && pollsIn(message) > 1) shared = transaction;
    return transaction === shared && writesBallots(command);
  });
  const anywhere = { ...talk, tapped: Object.keys(talk.polls) };
  const tapping = setInterval(() => {
    for (let tap = 0; tap < TAPS_AT_ONCE; tap++) void crowd.post(node).voter.cast(nextChoice(anywhere, dice));
  }, BETWEEN_TAPS_MS);
  await held.finally(() => clearInterval(tapping));
}

async function stopGracefully(stage: Stage, node: ServerNode): Promise<void> {
  const { crowd, balancer, complain } = stage;
  const held = await holdBallots(stage, node);
  const inHand = crowd.post(node).voter.tap.sends.at(-1);
  const clients = balancer.load(node.port);
  const printed = node.follow();
  const ended = node.end('stop');
  await until(`${node.name} to begin stopping`, () => printed().includes('Stopping'));
  held.forward();
  const exit = await ended;
  if (exit?.code !== 0) complain(`After SIGTERM, ${node.name} ended with ${JSON.stringify(exit)}`);
  const moved = (): boolean => balancer.load(node.port) === 0 && crowd.roaming.every((voter) => voter.connected);
  await promptly(stage, `The move from ${node.name}`, until('clients to move', moved));
  if (inHand?.reply !== 'ok') complain(`${node.name} answered a vote in hand with ${inHand?.reply}`);
  stage.note(`${node.name} got SIGTERM in mid-transaction, and ${clients} connections moved`);
}

export const PROCESS_FAULTS = {
  async 'process-kill'(stage) {
    const load = ({ port }: ServerNode): number => stage.balancer.load(port);
    const node = await until('a process with clients', () => [pickNode(stage)].find((picked) => load(picked) > 0));
    const clients = load(node);
    await kill(node);
    stage.note(`${node.name} died with ${clients} connections from the balancer`);
    return { recover: () => node.start() };
  },

  'lease-holder-kill': (stage) =>
    spyOnRedis(stage, async (spy) => {
      const node = await until('a process that may be killed to hold the lease', async () => {
        const holder = await untilLeaseHeld(spy);
        if (holder !== stage.spared) return holder;
        await spy.dropLease();
      });
      await kill(node);
      assert.equal((await spy.leaseHolder())?.name, node.name, 'It had lost the lease before it died');
      stage.note(`${node.name} died, and Redis still held its lease`);
      return { lastsMs: RECOVERY_MS, recover: () => node.start() };
    }),

  'turn-holder-kill': (stage) =>
    spyOnRedis(stage, async (spy) => {
      const node = pickNode(stage);
      await holdTurn(stage, spy, node);
      await kill(node);
      stage.note(`${node.name} died first in Redis's queue, between writing the poll and the ballots`);
      return { recover: () => node.start() };
    }),

  async 'shared-commit-kill'(stage) {
    const node = pickNode(stage);
    await holdSharedBallots(stage, node);
    await kill(node);
    stage.note(`${node.name} died between writing several polls and their ballots`);
    return { recover: () => node.start() };
  },

  'process-freeze': (stage) =>
    spyOnRedis(stage, async (spy) => {
      const node = await untilLeaseHeld(spy);
      const held = await holdTurn(stage, spy, node);
      node.signal('SIGSTOP');
      held.forward();
      const poll = stage.talk.polls.changeable.id;
      await until('its turn to expire', async () => !(await spy.turns(poll)).includes(node));
      const heir = await until('its lease to pass on', () => spy.leaseHolder().then((now) => now !== node && now));
      stage.note(`${node.name} froze in mid-transaction; its turn expired, and its lease went to ${heir.name}`);
      return { lastsMs: FROZEN_MS, recover: () => void node.signal('SIGCONT') };
    }),

  async 'rolling-restart'(stage) {
    for (const node of stage.nodes.filter(({ well }) => well)) {
      await stopGracefully(stage, node);
      await node.start();
    }
    return { lastsMs: 0 };
  },
} satisfies Record<string, Fault>;
