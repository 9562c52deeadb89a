// A clicker types into the window that has the focus, and going full screen gives that to the display. So a display
// hands its keys to the window that opened it. It gains no power by that: the host's page decides, with its own key.

interface RelayedKey {
  room: string;
  key: string;
}

export function relayKeysToOpener(room: string): void {
  addEventListener('keydown', ({ key, repeat, ctrlKey, metaKey, altKey, target }) => {
    const pressesButton = key === ' ' && target instanceof HTMLButtonElement;
    if (repeat || ctrlKey || metaKey || altKey || pressesButton) return;
    window.opener?.postMessage({ room, key } satisfies RelayedKey, location.origin);
  });
}

/** The key in a message, if it comes from a display of this room. */
export function relayedKey({ origin, data }: MessageEvent<RelayedKey | null>, room: string): string | undefined {
  return origin === location.origin && data?.room === room ? data.key : undefined;
}
