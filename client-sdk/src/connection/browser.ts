/** Calls back when the browser comes online or the page into view. Returns the function that stops it. */
export function onWake(wake: () => void): () => void {
  const page = globalThis.document;
  if (!page) return () => {};
  const wakeIfVisible = (): void => {
    if (!page.hidden) wake();
  };
  window.addEventListener('online', wake);
  page.addEventListener('visibilitychange', wakeIfVisible);
  return () => {
    window.removeEventListener('online', wake);
    page.removeEventListener('visibilitychange', wakeIfVisible);
  };
}

/** Calls back when another tab writes to storage. Returns the function that stops it. */
export function onStorageChange(changed: () => void): () => void {
  if (!globalThis.document) return () => {};
  window.addEventListener('storage', changed);
  return () => window.removeEventListener('storage', changed);
}
