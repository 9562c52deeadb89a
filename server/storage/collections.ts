import type { ClientSession, Collection, Db, Filter } from 'mongodb';
import type {
  BallotDoc,
  ItemDoc,
  MetaDoc,
  ParticipantDoc,
  PlayerDoc,
  PollDoc,
  RoomDoc,
  TrashDoc,
} from '../../model/documents.ts';
import type {
  ArrivalDoc,
  DeliveryDoc,
  InviteBlockDoc,
  JwtKeyDoc,
  ReplyPartDoc,
  RevocationDoc,
  WebhookDoc,
} from './access-documents.ts';

export interface Collections {
  meta: Collection<MetaDoc>;
  rooms: Collection<RoomDoc>;
  polls: Collection<PollDoc>;
  ballots: Collection<BallotDoc>;
  items: Collection<ItemDoc>;
  participants: Collection<ParticipantDoc>;
  players: Collection<PlayerDoc>;
  arrivals: Collection<ArrivalDoc>;
  invites: Collection<InviteBlockDoc>;
  revocations: Collection<RevocationDoc>;
  jwtKeys: Collection<JwtKeyDoc>;
  webhooks: Collection<WebhookDoc>;
  deliveries: Collection<DeliveryDoc>;
  replies: Collection<ReplyPartDoc>;
  trash: Collection<TrashDoc>;
}

/** Where a query runs: in a transaction, in a snapshot, or with no session on what a majority has. */
export interface Scope extends Collections {
  session?: ClientSession;
}

export function collectionsOf(db: Db): Collections {
  return {
    meta: db.collection('meta'),
    rooms: db.collection('rooms'),
    polls: db.collection('polls'),
    ballots: db.collection('ballots'),
    items: db.collection('items'),
    participants: db.collection('participants'),
    players: db.collection('players'),
    arrivals: db.collection('arrivals'),
    invites: db.collection('invites'),
    revocations: db.collection('revocations'),
    jwtKeys: db.collection('jwtKeys'),
    webhooks: db.collection('webhooks'),
    deliveries: db.collection('deliveries'),
    replies: db.collection('replies'),
    trash: db.collection('trash'),
  };
}

/** Reads documents by id, in one round trip. */
export async function readByIds<Doc extends { _id: string }>(
  { session }: Scope,
  collection: Collection<Doc>,
  ids: Iterable<string>,
): Promise<Map<string, Doc>> {
  const wanted = [...new Set(ids)];
  if (wanted.length === 0) return new Map();
  // MongoDB finds a single id without planning a query.
  const filter = { _id: wanted.length === 1 ? wanted[0] : { $in: wanted } } as Filter<Doc>;
  const docs = (await collection.find(filter, { session, batchSize: wanted.length + 1 }).toArray()) as Doc[];
  return new Map(docs.map((doc) => [doc._id, doc]));
}
