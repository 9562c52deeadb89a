import { setTimeout as sleep } from 'node:timers/promises';
import { type Db, MongoServerError } from 'mongodb';

const ELECTION_TIMEOUT_MS = 120_000;

interface Config {
  _id: string;
  members: { _id: number; host: string }[];
}

/**
 * Makes `hosts` the members of the set, through a direct connection to one of them. A set that exists is changed
 * only when its addresses differ.
 */
export async function configureReplicaSet(local: Db, name: string, hosts: string[]): Promise<void> {
  const members = hosts.map((host, _id) => ({ _id, host }));
  // `replSetGetConfig` is refused by a member that cannot find its own address in the set.
  const stored = await local.collection<Config>('system.replset').findOne();
  if (!stored) {
    await local.admin().command({ replSetInitiate: { _id: name, members } });
  } else if (stored.members.map(({ host }) => host).join() !== hosts.join()) {
    await untilTrue(() => reconfigure(local, { ...stored, members }), 'take its new address');
  }
}

async function reconfigure(local: Db, config: Config): Promise<boolean> {
  try {
    await local.admin().command({ replSetReconfig: config, force: true });
    return true;
  } catch (error) {
    const stillLoading = ['NotYetInitialized', 'ConfigurationInProgress'];
    if (error instanceof MongoServerError && stillLoading.includes(error.codeName ?? '')) return false;
    throw error;
  }
}

/** Waits until the member behind this direct connection takes writes. */
export function untilPrimary(member: Db, signal?: AbortSignal): Promise<void> {
  return untilTrue(async () => (await member.command({ hello: 1 })).isWritablePrimary, 'become primary', signal);
}

async function untilTrue(check: () => Promise<boolean>, goal: string, signal?: AbortSignal): Promise<void> {
  const deadline = Date.now() + ELECTION_TIMEOUT_MS;
  while (!(await check())) {
    if (Date.now() > deadline) throw new Error(`it did not ${goal} in time`);
    await sleep(100, undefined, { signal });
  }
}
