import { createHash } from 'node:crypto';
import type { ClientSession, Db, Document } from 'mongodb';
import type { Stored } from './history.ts';

/** Turns rows of `ballots` back into votes, given the room's salt and the voters' secrets. */
export function ballotsOf(rows: Document[], salt: string, secrets: string[]): Stored['ballots'] {
  const idOf = (secret: string): string => createHash('sha256').update(`${salt}:${secret}`).digest('base64url');
  const voters = new Map(secrets.map((secret) => [idOf(secret).slice(0, 22), secret]));
  return rows.map(({ _id, answer, seq }) => {
    const [poll, voter, item] = _id.split(':');
    return { poll, voter: voters.get(voter) ?? voter, item, answer, seq };
  });
}

async function read(db: Db, session: ClientSession, secrets: string[]): Promise<Stored> {
  const all = (collection: string): Promise<Document[]> => db.collection(collection).find({}, { session }).toArray();
  const [room] = await all('rooms');
  const items = await all('items');
  const votesIn = (poll: string): Array<[string, number]> =>
    items.filter((item) => item.poll === poll).map(({ id, votes }) => [id, votes]);
  return {
    ballots: ballotsOf(await all('ballots'), room?.salt, secrets),
    polls: (await all('polls')).map(({ _id, kind, status, version, voters, counters }) => ({
      id: _id,
      version,
      voters,
      closed: status === 'closed',
      counts: kind === 'board' ? Object.fromEntries(votesIn(_id)) : counters,
    })),
  };
}

/** A database of one room, as of one committed moment, with every acknowledged write in it. */
export function readStored(db: Db, secrets: string[]): Promise<Stored> {
  return db.client.withSession((session) =>
    session.withTransaction(() => read(db, session, secrets), {
      readConcern: { level: 'snapshot' },
      writeConcern: { w: 'majority' },
    }),
  );
}
