import { MongoClient } from 'mongodb';
import type { MongodBinary } from '../../../server/main/embedded/binary/source.ts';
import { freePort, LOOPBACK } from '../../../server/main/embedded/ports.ts';
import { startWatched } from '../../../tests/support/watched-process.ts';
import type { Defer, Topology } from './database.ts';
import { ask, type ReplicaSet, START_MS } from './replica-set.ts';

const BALLOTS = 'tallyroom.ballots';
/** Voters' ids are base64url, and half of that alphabet sorts below this letter. */
const MIDDLE = 'V';
/** mongos passes a change on only once every shard has written something later, which an idle one does this often. */
const KEEP_STREAMS_MOVING = ['--setParameter', 'periodicNoopIntervalSecs=1'];

async function startMongos({ command, args }: MongodBinary, config: ReplicaSet, defer: Defer): Promise<number> {
  const port = await freePort();
  const [program = '', ...first] = [command, ...args].map((word) => word.replace(/mongod$/, 'mongos'));
  const mongos = await startWatched(program, [
    ...first,
    ...['--configdb', `config/${config.hosts}`, '--bind_ip', LOOPBACK, '--port', String(port)],
    ...['--quiet', '--nounixsocket', '--slowms', '600000'],
    ...['--setParameter', 'enableTestCommands=1', '--setParameter', 'diagnosticDataCollectionEnabled=false'],
  ]);
  defer(mongos.kill);
  await mongos.waitFor(/"Waiting for connections"/);
  return port;
}

async function countOn(shard: ReplicaSet, poll: string): Promise<number> {
  const client = new MongoClient(`mongodb://${(await shard.primary()).host}/tallyroom`, { directConnection: true });
  const ballots = client.db().collection<{ _id: string }>('ballots');
  return ballots.countDocuments({ _id: { $gt: `${poll}:`, $lt: `${poll};` } }).finally(() => client.close());
}

/** A shard of three members, a shard of one, a config server and mongos, with ballots sharded by ranges of `_id`. */
export async function startSharded(
  binary: MongodBinary,
  newSet: (name: string, size: number, flags: string[]) => ReplicaSet,
  defer: Defer,
): Promise<Topology> {
  const main = newSet('main', 3, ['--shardsvr', ...KEEP_STREAMS_MOVING]);
  const second = newSet('second', 1, ['--shardsvr', ...KEEP_STREAMS_MOVING]);
  const config = newSet('config', 1, ['--configsvr', ...KEEP_STREAMS_MOVING]);
  await Promise.all([main, second, config].map((set) => set.start()));
  const port = await startMongos(binary, config, defer);
  const run = (command: object): Promise<unknown> => ask(port, command, START_MS);

  await run({ addShard: `main/${main.hosts}`, name: 'main' });
  await run({ addShard: `second/${second.hosts}`, name: 'second' });
  await run({ enableSharding: 'tallyroom', primaryShard: 'main' });
  await run({ shardCollection: BALLOTS, key: { _id: 1 } });
  return {
    set: main,
    uri: `mongodb://${LOOPBACK}:${port}/tallyroom`,
    ports: [port],
    async spread(poll) {
      await run({ moveRange: BALLOTS, min: { _id: `${poll}:${MIDDLE}` }, max: { _id: `${poll};` }, toShard: 'second' });
    },
    census: (poll) => Promise.all([main, second].map((shard) => countOn(shard, poll))),
  };
}
