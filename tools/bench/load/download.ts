import type { Election } from './election.ts';
import type { Host } from './venue.ts';

const NEWLINE = '\n'.charCodeAt(0);

/** Reads a closed poll's ballots as CSV. Throws unless there is a row for each, under the header. */
export async function downloadBallots({ url, code, hostKey }: Host, election: Election): Promise<void> {
  const response = await fetch(`${url}/api/rooms/${code}/polls/${election.poll.id}/export?content=ballots&format=csv`, {
    headers: { authorization: `Bearer ${hostKey}` },
  });
  if (!response.ok || !response.body) throw new Error(`The export failed: HTTP ${response.status}.`);
  let rows = -1;
  for await (const chunk of response.body) for (const byte of chunk) if (byte === NEWLINE) rows++;
  const { voters } = await election.results();
  if (rows !== voters) throw new Error(`The export has ${rows} rows for ${voters} ballots.`);
}
