import { MongoClient } from 'mongodb';
import { beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { connectStore } from '../../server/storage/connect.ts';
import { useDirectDb } from '../support/database.ts';
import { useDatabase } from '../support/use-database.ts';
import { startWatched } from '../support/watched-process.ts';
import { addOne, QUIET, timesTen } from './made-up-migrations.ts';

const uri = useDatabase();
const db = useDirectDb(uri);
const ROWS = 9;

const start = async (migrations) => (await connectStore(uri, QUIET, migrations)).close();
const meta = () => db.collection('meta').findOne();
const seqs = async () => (await db.collection('ballots').find().sort('_id').toArray()).map(({ seq }) => seq);

beforeAll(() => start([]));
beforeEach(async () => {
  await db.collection('meta').updateOne({}, { $set: { format: 1 } });
  await db.collection('ballots').deleteMany();
  await db.collection('ballots').insertMany(Array.from({ length: ROWS }, (_, index) => ({ _id: `b${index}`, seq: 1 })));
});

it('gives a new database the latest format, and migrates nothing', async () => {
  await db.collection('meta').deleteMany();
  await start([addOne(), timesTen()]);
  expect((await meta()).format).toBe(3);
  expect(await seqs()).toEqual(Array(ROWS).fill(1));
});

it('runs each migration once and in order when four processes start together', async () => {
  const seenOnStart = await Promise.all([1, 2, 3, 4].map(() => start([addOne(), timesTen()]).then(seqs)));
  expect(seenOnStart).toEqual(Array(4).fill(Array(ROWS).fill(20)));
  expect(await meta()).toEqual({
    _id: 'tallyroom',
    deployment: expect.any(String),
    salt: expect.any(String),
    format: 3,
  });
  expect(await db.collection('ballots').indexExists('seq_1')).toBe(true);
});

it('goes on from where a process was killed, and keeps the older release out meanwhile', async () => {
  const script = `${import.meta.dirname}/stalled-migration.ts`;
  const doomed = await startWatched(process.execPath, ['--import', 'tsx', script, uri]);
  onTestFinished(doomed.kill);
  await doomed.waitFor(/stalled/);
  await doomed.kill();
  expect(await seqs()).toEqual([2, 2, 2, 1, 1, 1, 1, 1, 1]);
  await expect(start([])).rejects.toThrow('format 2');

  await Promise.all([start([addOne()]), start([addOne()])]);
  expect(await seqs()).toEqual(Array(ROWS).fill(2));
});

it('does not start, and keeps no part of the batch, when a migration fails', async () => {
  const failing = addOne(() => Promise.reject(new Error('a mistake')));
  await expect(start([failing])).rejects.toThrow('a mistake');
  expect((await meta()).format).toBe(1);
  expect(await seqs()).toEqual(Array(ROWS).fill(1));
});

it('refuses newer data untouched', async () => {
  const newer = new MongoClient(uri).db(`${db.databaseName}_newer`);
  onTestFinished(() => newer.dropDatabase().then(() => newer.client.close()));
  await newer.collection('meta').insertOne({ _id: 'tallyroom', format: 99 });
  await expect(connectStore(uri.replace(db.databaseName, newer.databaseName), QUIET)).rejects.toThrow(
    /^The database is in format 99, from a newer Tallyroom.*Upgrade Tallyroom\.$/,
  );
  expect((await newer.collections()).map(({ collectionName }) => collectionName)).toEqual(['meta']);
  expect(await newer.collection('meta').find().toArray()).toEqual([{ _id: 'tallyroom', format: 99 }]);
});
