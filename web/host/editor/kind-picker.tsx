import type { JSX } from 'preact';
import type { Kind } from 'tallyroom-client';
import { Icon } from '../../parts/icon.tsx';
import { KINDS } from '../wording.ts';

export function KindPicker({ first, onPick }: { first: boolean; onPick(kind: Kind): void }): JSX.Element {
  return (
    <section class="card stack">
      <h2>{first ? 'Write your first poll' : 'What kind of poll?'}</h2>
      <p class="muted">It stays a draft, which only hosts see, until you open it.</p>
      <div class="kind-picker">
        {(Object.keys(KINDS) as Kind[]).map((kind) => (
          <button key={kind} type="button" onClick={() => onPick(kind)}>
            <Icon name={kind} />
            <b>{KINDS[kind].name}</b> <span class="hint">{KINDS[kind].purpose}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
