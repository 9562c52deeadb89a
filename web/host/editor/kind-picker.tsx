import type { JSX } from 'preact';
import type { Kind } from 'tallyroom-client';
import { hostViewOf, KindIcon, kindName } from '../../kinds/host-view.tsx';
import { VIEWS } from '../../kinds/index.ts';

export function KindPicker({ first, onPick }: { first: boolean; onPick(kind: Kind): void }): JSX.Element {
  return (
    <section class="card stack">
      <h2>{first ? 'Write your first poll' : 'What kind of poll?'}</h2>
      <p class="muted">It stays a draft, which only hosts see, until you open it.</p>
      <div class="kind-picker">
        {(Object.keys(VIEWS) as Kind[]).map((kind) => (
          <button key={kind} type="button" onClick={() => onPick(kind)}>
            <KindIcon kind={kind} />
            <b>{kindName({ kind })}</b> <span class="hint">{hostViewOf({ kind }).purpose}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
