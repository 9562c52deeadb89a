import type { RoomState, StateSource } from 'tallyroom-client';

const PATIENCE_MS = 3000;

/** A reply comes before its news. The news may never match, since another host can overtake it. */
export function until(source: StateSource, arrived: (state: RoomState) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, PATIENCE_MS);
    const unsubscribe = source.subscribe((state) => arrived(state) && finish());
    function finish(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
    if (arrived(source.getState())) finish();
  });
}
