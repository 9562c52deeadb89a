/** Callbacks that wait for one kind of news. */
export interface Listeners<Value> {
  /** Returns the function that removes the listener. */
  add: (listener: (value: Value) => void) => () => void;
  tell: (value: Value) => void;
}

/** A listener that throws is reported as an uncaught error, and stops neither the others nor a vote on its way. */
export function createListeners<Value>(): Listeners<Value> {
  const listeners = new Set<(value: Value) => void>();
  return {
    add(listener: (value: Value) => void): () => void {
      const entry = (value: Value): void => listener(value);
      listeners.add(entry);
      return () => void listeners.delete(entry);
    },
    tell(value: Value): void {
      for (const listener of [...listeners]) {
        try {
          if (listeners.has(listener)) listener(value);
        } catch (error) {
          queueMicrotask(() => {
            throw error;
          });
        }
      }
    },
  };
}
