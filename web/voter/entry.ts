import { createVoterClient, type VoterClient, type VoterStorage } from 'tallyroom-client';
import { roomCode, serverUrl } from '../page/address.ts';
import { keySlot } from '../page/page-key.ts';
import { pageStorage } from '../page/page-storage.ts';

/** What one invited voter has half written stays out of the next one's page, on a shared browser. */
function draftsOf(invite: string, storage: VoterStorage): VoterStorage {
  return {
    getItem: (key) => storage.getItem(`${key}:${invite}`),
    setItem: (key, value) => storage.setItem(`${key}:${invite}`, value),
    removeItem: (key) => storage.removeItem(`${key}:${invite}`),
  };
}

/**
 * Joins with the personal link that was just opened, or else with the one that this tab had before, or else with the
 * last that worked in this browser, or else as a browser. A link replaces those only once the server has accepted it.
 */
export function enter(storage: VoterStorage): { client: VoterClient; drafts: VoterStorage } {
  const code = roomCode();
  const tab = pageStorage('sessionStorage');
  const untriedSlot = keySlot(`${code}:untried-invite`);
  const tabSlot = keySlot(`${code}:tab-invite`);
  const browserSlot = keySlot(`${code}:invite`);

  if (location.hash.length > 1) {
    tab.setItem(untriedSlot, location.hash.slice(1));
    history.replaceState(history.state, '', location.pathname + location.search);
  }
  const untried = tab.getItem(untriedSlot);
  let own = tab.getItem(tabSlot) ?? storage.getItem(browserSlot);
  const keepOwn = (): void => void (own && tab.setItem(tabSlot, own));
  keepOwn();

  // A link pasted over this page's address differs only in its fragment, which loads nothing by itself.
  addEventListener('hashchange', () => {
    // Where storage is blocked, the tab's invite was kept in the history entry that has just been left.
    keepOwn();
    if (location.hash.length > 1) location.reload();
  });

  const invite = untried ?? own ?? undefined;
  const client = createVoterClient(serverUrl(), code, { storage, invite });
  client.ready.then(
    () => {
      if (!untried) return;
      own = untried;
      keepOwn();
      storage.setItem(browserSlot, untried);
      tab.removeItem(untriedSlot);
    },
    ({ reason }) => {
      tab.removeItem(untriedSlot);
      // A stray fragment on the link to an open room.
      if (reason !== 'voter_required') return;
      tab.removeItem(tabSlot);
      storage.removeItem(browserSlot);
      location.reload();
    },
  );
  return { client, drafts: invite ? draftsOf(invite, storage) : storage };
}
