/** Whether others see a piece of audience text. Only the host and its author get what is not `visible`. */
export type TextState = 'visible' | 'pending' | 'hidden';

/** An entry on a board, a word in a cloud, or an open answer on a wall. */
export interface Item {
  id: string;
  text: string;
  /** Upvotes, or the voters who gave this word. Absent while the results are hidden from this client. */
  votes?: number;
  /** Rises in the order in which a poll's items arrived. */
  order: number;
  /** Milliseconds since 1970. */
  createdAt: number;
  state: TextState;
  /** Sent for the host alone. Nobody else but its author ever gets it, whatever its `state`. */
  private?: true;
  pinned: boolean;
  answered: boolean;
  /** The name that its author chose to show. */
  name?: string;
  /** The host's own key, on an item that the host added with one. */
  key?: string;
}

/** Which of a poll's items to list. */
export interface ItemQuery {
  /** `votes`: pinned first, then most votes, then oldest. `time`: newest first. Default: the order of the results. */
  sort?: 'votes' | 'time';
  /** Default `visible`. The others are for the host. */
  state?: TextState;
  /** The `next` of the page before. */
  after?: string;
  /** Default 50. */
  limit?: number;
}

/** One page of items. */
export interface ItemPage {
  items: Item[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: string | null;
}

/** News of the items that a socket follows: those it watches, and its voter's own. */
export interface ItemUpdate {
  poll: string;
  /** The poll's version. For each item, keep what came with the highest. */
  version: number;
  items: Item[];
  /** The ids of items that this client may no longer see. */
  gone: string[];
}
