import { join } from 'node:path';
import { type Document, MongoClient } from 'mongodb';
import type { MongodBinary } from '../../../server/main/embedded/binary/source.ts';
import type { Child } from '../../../server/main/embedded/child.ts';
import { launchMongod } from '../../../server/main/embedded/mongod.ts';
import { freePort, LOOPBACK } from '../../../server/main/embedded/ports.ts';
import { configureReplicaSet } from '../../../server/main/embedded/replica-set.ts';
import { until } from '../until.ts';

const SMALL_CACHE = ['--wiredTigerCacheSizeGB', '0.25'];
export const START_MS = 240_000;

export interface SetOptions {
  binary: MongodBinary;
  folder: string;
  name: string;
  size: number;
  flags?: string[];
}

/** One command, over a new connection that knows nothing stale. */
export async function ask(port: number, command: Document, limitMs = 30_000): Promise<Document> {
  const client = new MongoClient(`mongodb://${LOOPBACK}:${port}`, { directConnection: true });
  return client
    .db('admin')
    .command(command, { signal: AbortSignal.timeout(limitMs) })
    .finally(() => client.close());
}

export class Member {
  readonly port: number;
  readonly #options: SetOptions;
  readonly #client: MongoClient;
  child: Child | undefined;

  constructor(port: number, options: SetOptions) {
    this.port = port;
    this.#options = options;
    this.#client = new MongoClient(`mongodb://${this.host}`, { directConnection: true });
  }

  get host(): string {
    return `${LOOPBACK}:${this.port}`;
  }

  async start(): Promise<void> {
    const { binary, folder, name, flags = [] } = this.#options;
    this.child = await launchMongod({
      binary: { ...binary, args: [...binary.args, ...SMALL_CACHE, ...flags] },
      folder: join(folder, `${name}-${this.port}`),
      port: this.port,
      replicaSet: name,
      testCommands: true,
    });
  }

  async kill(): Promise<void> {
    await this.child?.kill();
  }

  /** Thaws it, or starts it if it has ended. */
  async revive(): Promise<void> {
    if (!this.child?.process.kill('SIGCONT')) await this.start();
  }

  hello(): Promise<Document> {
    return this.#client.db('admin').command({ hello: 1 }, { signal: AbortSignal.timeout(1000) });
  }

  found(hosts: string[]): Promise<void> {
    return configureReplicaSet(this.#client.db('local'), this.#options.name, hosts);
  }

  async stop(): Promise<void> {
    await this.kill();
    await this.#client.close();
  }
}

/** A replica set with MongoDB's default timeouts, so an election after a death takes about 10 s. */
export class ReplicaSet {
  readonly members: Member[] = [];
  readonly #options: SetOptions;

  constructor(options: SetOptions) {
    this.#options = options;
  }

  get hosts(): string[] {
    return this.members.map((member) => member.host);
  }

  async start(): Promise<void> {
    while (this.members.length < this.#options.size) this.members.push(new Member(await freePort(), this.#options));
    await Promise.all(this.members.map((member) => member.start()));
    await this.members[0]?.found(this.hosts);
    await this.untilWhole();
  }

  /** Waits for a member that says it takes writes. */
  primary(among = this.members): Promise<Member> {
    const leading = async (member: Member): Promise<Member> =>
      (await member.hello()).isWritablePrimary ? member : Promise.reject(new Error(`${member.host} is not primary`));
    return until('a primary', () => Promise.any(among.map(leading)), START_MS);
  }

  async untilWhole(): Promise<void> {
    await this.primary();
    const serving = (hello: Document): boolean => hello.isWritablePrimary || hello.secondary;
    for (const member of this.members)
      await until(`${member.host} to join`, () => member.hello().then(serving), START_MS);
  }

  async stop(): Promise<void> {
    await Promise.all(this.members.map((member) => member.stop()));
  }
}
