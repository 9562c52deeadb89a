import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PageKey } from '../page/page-key.ts';
import { keyIn } from './held-keys.ts';
import { TextField } from './ui/fields.tsx';

const REASONS = {
  no_key: ['This page needs the host link', 'Whoever created the room has it. The admin can also make a new one.'],
  forbidden: [
    'This host link does not work',
    'It is incomplete, or has been replaced. Ask another host or the admin for the current one. Polls that you were writing are kept in this browser.',
  ],
  no_server: [
    'This page cannot reach its server',
    'Something else answers in its place, such as a proxy or a Wi-Fi sign-in page. Your host link is kept: reload to try again.',
  ],
  not_found: ['This room does not exist', 'It has been deleted, or the code in the address is wrong.'],
};

interface Props {
  reason: keyof typeof REASONS;
  hostKey: PageKey;
  /** Whether this browser had another key for the room before it opened this link. A reload goes back to that. */
  holdsOtherKey?: boolean;
}

export function LockedOut({ reason, hostKey, holdsOtherKey }: Props): JSX.Element {
  const [pasted, setPasted] = useState('');
  const [title, advice] = REASONS[reason];

  function submit(event: Event): void {
    event.preventDefault();
    hostKey.set(keyIn(pasted));
    location.reload();
  }

  return (
    <main class="lone card stack">
      <h1>{title}</h1>
      <p class="muted">{advice}</p>
      {reason === 'forbidden' && holdsOtherKey && (
        <div class="notice accent stack">
          <p>This browser remembers another host link for this room. If it works, copy it from Share and keep it.</p>
          <button type="button" class="button" onClick={() => location.reload()}>
            Use the remembered link
          </button>
        </div>
      )}
      {(reason === 'no_key' || reason === 'forbidden') && (
        <form class="stack" onSubmit={submit}>
          <TextField label="Host link or key" type="password" required value={pasted} onChange={setPasted} />
          <button type="submit" class="button primary">
            Open the room
          </button>
        </form>
      )}
      <a class="button quiet" href="./">
        Go to the start page
      </a>
    </main>
  );
}
