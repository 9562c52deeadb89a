import { createListeners } from '../listeners.ts';
import type { Action } from './actions.ts';
import { reduce } from './reducer.ts';
import { INITIAL_STATE, type RoomState } from './state.ts';

/** A state to read and follow. Both functions work unbound, as React's `useSyncExternalStore` needs. */
export interface StateSource {
  /** The state now: the same object until something changes. */
  getState: () => RoomState;
  /** Calls the listener after each change, but not at once. Returns the function that stops it. */
  subscribe: (listener: (state: RoomState) => void) => () => void;
}

/** The state, with the one way to change it. */
export interface Store extends StateSource {
  dispatch: (action: Action) => void;
}

/** A store that starts at {@link INITIAL_STATE}. */
export function createStore(): Store {
  let state = INITIAL_STATE;
  const listeners = createListeners<void>();
  return {
    getState: () => state,
    // Read at each call: a listener that votes must not leave those after it with the older state last.
    subscribe: (listener) => listeners.add(() => listener(state)),
    dispatch(action: Action): void {
      const before = state;
      state = reduce(state, action);
      if (state !== before) listeners.tell();
    },
  };
}
