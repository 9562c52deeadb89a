import { createVoterClient, type VoterClient, type VoterStorage } from 'tallyroom-client';
import { roomCode, serverUrl } from '../page/address.ts';
import { takeKey } from '../page/page-key.ts';

/** What one guest has half written stays out of the next one's page, on a shared browser. */
function draftsOf(invite: string, storage: VoterStorage): VoterStorage {
  return {
    getItem: (key) => storage.getItem(`${key}:${invite}`),
    setItem: (key, value) => storage.setItem(`${key}:${invite}`, value),
    removeItem: (key) => storage.removeItem(`${key}:${invite}`),
  };
}

/** Joins with the invite of the last personal link that this browser opened, or else as a browser. */
export function enter(storage: VoterStorage): { client: VoterClient; drafts: VoterStorage } {
  const held = takeKey(`${roomCode()}:invite`, storage);
  const invite = held.get() ?? undefined;
  const client = createVoterClient(serverUrl(), roomCode(), { storage, invite });
  client.ready.catch(({ reason }) => {
    // A stray fragment on the link to an open room.
    if (reason !== 'voter_required') return;
    held.set(null);
    location.reload();
  });
  return { client, drafts: invite ? draftsOf(invite, storage) : storage };
}
