import { MongoClient } from 'mongodb';
import { expect, it, onTestFinished } from 'vitest';
import { createRoom } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();

it('keeps a silent connection open while the server works on its request', async () => {
  const { app, url, close } = await startApp(mongodbUri);
  onTestFinished(close);
  app.server.timeout = 1000;
  const room = await createRoom(url);
  const poll = await room.open();
  // An abandoned transaction holds the close up for longer than the silence that is allowed.
  const dead = new MongoClient(mongodbUri, { appName: 'tallyroom' });
  onTestFinished(() => dead.close());
  const session = dead.startSession();
  session.startTransaction();
  await dead
    .db()
    .collection('polls')
    .updateOne({ _id: poll.id }, { $inc: { voters: 1 } }, { session });

  expect(await room.act(poll, 'close')).toMatchObject({ status: 'closed' });
});
