// Commits one batch of a migration, then stays inside the second one's transaction until it is killed.
import { connectStore } from '../../server/storage/connect.ts';
import { addOne, QUIET } from './made-up-migrations.ts';

await connectStore(process.argv[2], QUIET, [
  addOne(async (after) => {
    if (!after) return;
    console.log('stalled');
    await new Promise(() => {});
  }),
]);
