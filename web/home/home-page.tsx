import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { VoterStorage } from 'tallyroom-client';
import { directionOf } from '../i18n/languages.ts';
import type { Translator } from '../i18n/translator.ts';
import logo from '../icon.svg';
import type { PageKey } from '../page/page-key.ts';
import { JoinForm } from './join-form.tsx';
import { Rooms } from './rooms.tsx';
import { SignIn } from './sign-in.tsx';

interface Props {
  adminKey: PageKey;
  /** The key that was held before this address brought one. It comes back if the new one is refused. */
  earlier: string | null;
  storage: VoterStorage;
  translator: Translator;
}

/** For the admin, the rooms. For everyone else, a way into one, in their own language. */
export function HomePage({ adminKey, earlier, storage, translator }: Props): JSX.Element {
  const [key, setKey] = useState(adminKey.get);
  const [fallback, setFallback] = useState(earlier === key ? null : earlier);
  const [refused, setRefused] = useState(false);

  function keep(next: string | null, wasRefused = false): void {
    adminKey.set(next);
    setKey(next);
    setFallback(null);
    setRefused(wasRefused);
  }

  useLayoutEffect(() => {
    const page = key ? { lang: 'en', dir: 'ltr' } : { lang: translator.locale, dir: directionOf(translator) };
    Object.assign(document.documentElement, page);
  }, [key]);

  return (
    <div class={`home ${key ? '' : 'home-join'}`}>
      <header class="row spread">
        <p class="home-brand">
          <img src={logo} alt="" width="32" height="32" /> Tallyroom
        </p>
        {key && (
          <button type="button" class="button quiet small" onClick={() => keep(null)}>
            Forget the admin key
          </button>
        )}
      </header>
      <main class="stack">
        {key ? (
          <Rooms key={key} adminKey={key} storage={storage} onRefused={() => keep(fallback, !fallback)} />
        ) : (
          <>
            <JoinForm t={translator} storage={storage} />
            <SignIn refused={refused} onKey={keep} />
          </>
        )}
      </main>
    </div>
  );
}
