import { useEffect, useState } from 'preact/hooks';
import { useHost } from './host-context.ts';

/**
 * State that this browser keeps for the room, so that it outlives a reload, a failed request or a replaced key. Its
 * tabs all show the same, so none writes over another's.
 */
export function useKept<Value>(name: string, initial: Value): [Value, (change: (kept: Value) => Value) => void] {
  const { storage, room } = useHost();
  const slot = `tallyroom:${room.code}:host:${name}`;
  const read = (): Value => JSON.parse(storage.getItem(slot) ?? 'null') ?? initial;
  const [value, setValue] = useState(read);

  useEffect(() => {
    const follow = ({ key }: StorageEvent): void => {
      if (key === slot) setValue(read());
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [slot]);

  function update(change: (kept: Value) => Value): void {
    // From storage, where another tab may have added to it.
    const next = change(read());
    if (JSON.stringify(next) === JSON.stringify(initial)) storage.removeItem(slot);
    else storage.setItem(slot, JSON.stringify(next));
    setValue(next);
  }

  return [value, update];
}
