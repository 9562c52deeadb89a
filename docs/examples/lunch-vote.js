// Runs a poll from start to end: TALLYROOM_URL=http://localhost:3000 ADMIN_KEY=... node lunch-vote.js
import { createAdminApi, createHostApi, joinRoom } from 'tallyroom/client';

const { TALLYROOM_URL: url, ADMIN_KEY } = process.env;

const { code, hostKey } = await createAdminApi(url, ADMIN_KEY).createRoom({ title: 'Team lunch' });
const host = createHostApi(url, code, hostKey);
const poll = await host.createPoll({ kind: 'choice', title: 'Lunch?', options: ['Soup', 'Salad'] });
await host.openPoll(poll);

const [soup, salad] = poll.options;
for (const option of [soup, salad, soup]) {
  // In Node, each client is a new voter.
  const voter = await joinRoom(url, code);
  await voter.vote(poll, [option.id]);
  voter.close();
}

await host.closePoll(poll);
const { results } = await host.getPoll(poll);
for (const { id, label } of poll.options) console.log(`${label}: ${results.counts[id]}`);
