import { setMaxListeners } from 'node:events';
import { createAdminApi, createHostApi, type RoomAccess } from 'tallyroom-client';
import type { NewPoll } from '../../../model/index.ts';
import { KINDS } from '../../../model/kinds/index.ts';
import { simulateVoter } from './simulated-voter.ts';

const AUDIENCE = 48;

/** Opens a sample room on the server at `url`, and fills it with simulated voters until `signal` aborts. */
export async function startDemo(url: string, adminKey: string, signal: AbortSignal): Promise<RoomAccess> {
  const room = await createAdminApi(url, adminKey).createRoom({ title: 'Demo, with a simulated audience' });
  const host = createHostApi(url, room.code, room.hostKey);
  const polls = [];
  for (const [kind, { demo }] of Object.entries(KINDS))
    polls.push(await host.createPoll({ kind, ...demo.poll } as NewPoll));
  // The last one opened is the one on the display.
  for (const poll of polls.reverse()) await host.openPoll(poll);

  signal.throwIfAborted();
  setMaxListeners(0, signal);
  for (let seat = 0; seat < AUDIENCE; seat++) simulateVoter(url, room.code, seat, signal);
  return room;
}
