import type { Log } from '../runtime/log.ts';
import type { Store } from '../storage/store.ts';
import type { Audience } from './audience.ts';
import type { FanOut } from './fan-out.ts';
import type { Mirror } from './mirror.ts';

/** What the parts of one live room share. */
export interface RoomContext {
  store: Store;
  log: Log;
  code: string;
  mirror: Mirror;
  audience: Audience;
  fanOut: FanOut;
}
