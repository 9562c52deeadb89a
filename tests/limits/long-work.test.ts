import { expect, it, onTestFinished } from 'vitest';
import { createRoom } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { abandonTransactionOn } from '../support/database.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();

it('keeps a silent connection open while the server works on its request', async () => {
  const { app, url, close } = await startApp(mongodbUri);
  onTestFinished(close);
  app.server.timeout = 1000;
  const room = await createRoom(url);
  const poll = await room.open();
  // An abandoned transaction holds the close up for longer than the silence that is allowed.
  await abandonTransactionOn(mongodbUri, poll);

  expect(await room.act(poll, 'close')).toMatchObject({ status: 'closed' });
});
