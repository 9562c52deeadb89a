import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keyIn } from '../host/held-keys.ts';
import { TextField } from '../host/ui/fields.tsx';

export function SignIn({ refused, onKey }: { refused: boolean; onKey(key: string): void }): JSX.Element {
  const [pasted, setPasted] = useState('');

  function submit(event: Event): void {
    event.preventDefault();
    onKey(keyIn(pasted));
  }

  return (
    <details class="home-sign-in" lang="en" dir="ltr" open={refused}>
      <summary>Create or manage rooms</summary>
      <form class="card stack" onSubmit={submit}>
        {refused && (
          <p class="notice bad" role="alert">
            That is not this server’s admin key.
          </p>
        )}
        <TextField
          label="Admin key"
          hint="Paste the key, or the link that the server printed when it started. This browser keeps it."
          type="password"
          required
          value={pasted}
          onChange={setPasted}
        />
        <button type="submit" class="button">
          Continue
        </button>
      </form>
    </details>
  );
}
