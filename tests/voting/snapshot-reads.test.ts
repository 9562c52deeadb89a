import { expect, it, onTestFinished } from 'vitest';
import { connectStore } from '../../server/storage/connect.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();

it('a snapshot hides what commits after its first read, from every kind of query', async () => {
  const store = await connectStore(`${mongodbUri}&readConcernLevel=majority`, console);
  onTestFinished(() => store.close());
  await store.snapshot(async ({ rooms, ballots, session }) => {
    await rooms.findOne({ _id: 'none' }, { session });
    await store.ballots.insertOne({ _id: 'poll:voter', answer: 1, seq: 1 });
    expect(await store.ballots.find().toArray()).toHaveLength(1);
    expect(await ballots.find({}, { session }).toArray()).toEqual([]);
    expect(await ballots.aggregate([], { session }).toArray()).toEqual([]);
  });
  expect(await store.snapshot(({ ballots, session }) => ballots.find({}, { session }).toArray())).toHaveLength(1);
});
