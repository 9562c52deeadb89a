import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { RoomState, StateSource } from 'tallyroom-client';

/** A client's state. The component renders again when it changes. */
export function useRoomState(source: StateSource): RoomState {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const state = source.getState();
  useLayoutEffect(() => source.subscribe(() => render()), [source]);
  return state;
}
