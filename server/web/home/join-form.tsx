import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { joinRoom, memoryStorage, normalizeCode, TallyroomError } from 'tallyroom-client';
import { useRequest } from '../host/ui/use-request.ts';
import type { MessageKey, Translator } from '../i18n/translator.ts';
import { serverUrl } from '../page/address.ts';

const PATIENCE_MS = 10_000;

function reasonOf(error: Error): MessageKey {
  return error instanceof TallyroomError && !error.temporary ? 'noSuchRoom' : 'errorUnavailable';
}

export function JoinForm({ t }: { t: Translator }): JSX.Element {
  const [typed, setTyped] = useState('');
  const { busy, error, run } = useRequest();

  // The code is tried here, where a typo is still at hand to be mended.
  async function join(): Promise<void> {
    const code = normalizeCode(typed);
    const options = { storage: memoryStorage(), signal: AbortSignal.timeout(PATIENCE_MS) };
    (await joinRoom(serverUrl(), code, options)).close();
    location.assign(`r/${code}`);
  }

  function submit(event: Event): void {
    event.preventDefault();
    void run(join);
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <h1>{t('joinHeading')}</h1>
      <label class="field">
        {t('joinCode')}
        <input
          class="input home-code"
          dir="ltr"
          required
          autocomplete="off"
          autocapitalize="characters"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="go"
          aria-invalid={error !== undefined}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {error && (
        <p class="notice bad" role="alert">
          {t(reasonOf(error))}
        </p>
      )}
      <button type="submit" class="button primary" aria-disabled={busy}>
        {t('joinButton')}
      </button>
    </form>
  );
}
