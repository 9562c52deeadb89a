// Compiled by types.test.ts, never run.
import { ballotOf, type HostClient, type Poll, resultsOf, type VoterClient } from '../../client-sdk/src/index.ts';

export async function usage(voter: VoterClient, host: HostClient, poll: Poll) {
  const scale = await host.createPoll({ kind: 'scale', title: 'Stars', max: 5 });
  (await host.openPoll(scale)).max satisfies number;
  (await host.getPoll(scale)).results.mean satisfies number | null;
  (await voter.vote(scale, 3)).answer satisfies number | null;
  ballotOf(voter.getState(), scale)?.answer satisfies number | null | undefined;
  const results = resultsOf(voter.getState(), scale);
  if (results?.kind) results.median satisfies number | null;
  if (poll.kind === 'choice') await voter.vote(poll, ['id']);
  await voter.vote(poll, ['id']);
  await voter.vote('id', 'any kind of answer');

  // @ts-expect-error A scale takes a number.
  await voter.vote(scale, ['id']);
  // @ts-expect-error Only a board takes items.
  await voter.submit(scale, 'Why?');
  // @ts-expect-error Hidden results have no figures.
  results?.median;
  // @ts-expect-error A quiz needs its right options.
  await host.createPoll({ kind: 'quiz', title: 'Capital?', options: ['Bern', 'Zurich'] });
}
