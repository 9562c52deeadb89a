import type { AnyBulkWriteOperation, ClientSession, Collection, Db, Filter } from 'mongodb';
import type {
  BallotDoc,
  EntryPageDoc,
  ItemDoc,
  MetaDoc,
  ParticipantDoc,
  PlayerDoc,
  PollDoc,
  RoomDoc,
  TrashDoc,
} from '../../model/documents.ts';
import type { RowChange } from '../../model/voting/rows.ts';
import type {
  ArrivalDoc,
  DeliveryDoc,
  InviteBlockDoc,
  JwtKeyDoc,
  ReplyPartDoc,
  RevocationDoc,
  WebhookDoc,
} from './access-documents.ts';
import type { ItemCache } from './item-cache.ts';

export type Collections = ReturnType<typeof collectionsOf>;

/** Where a query runs: in a transaction, in a snapshot, or with no session on what a majority has. */
export interface Scope extends Collections {
  session?: ClientSession;
  itemCache: ItemCache;
}

export function collectionsOf(db: Db) {
  return {
    meta: db.collection<MetaDoc>('meta'),
    rooms: db.collection<RoomDoc>('rooms'),
    polls: db.collection<PollDoc>('polls'),
    ballots: db.collection<BallotDoc>('ballots'),
    items: db.collection<ItemDoc>('items'),
    itemPages: db.collection<EntryPageDoc>('itemPages'),
    participants: db.collection<ParticipantDoc>('participants'),
    players: db.collection<PlayerDoc>('players'),
    arrivals: db.collection<ArrivalDoc>('arrivals'),
    invites: db.collection<InviteBlockDoc>('invites'),
    revocations: db.collection<RevocationDoc>('revocations'),
    jwtKeys: db.collection<JwtKeyDoc>('jwtKeys'),
    webhooks: db.collection<WebhookDoc>('webhooks'),
    deliveries: db.collection<DeliveryDoc>('deliveries'),
    replies: db.collection<ReplyPartDoc>('replies'),
    trash: db.collection<TrashDoc>('trash'),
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

/** Whole documents are replaced, so the transaction must also write their parent, to conflict with other writers. */
export async function saveRows<Doc extends { _id: string }>(
  { session }: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
): Promise<void> {
  const writes = changes.map(({ _id, before, after }) => {
    return before ? { replaceOne: { filter: { _id }, replacement: after } } : { insertOne: { document: after } };
  });
  if (writes.length === 0) return;
  await collection.bulkWrite(writes as Array<AnyBulkWriteOperation<Doc>>, { session, ordered: false });
}
