import type { JSX } from 'preact';
import { REACTIONS, type VoterClient } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { Bursts } from '../parts/bursts.tsx';

export function ReactionBar({ client }: { client: VoterClient }): JSX.Element {
  const t = useTranslator();
  return (
    <aside class="reaction-bar" aria-label={t('reactions')} data-repeats>
      {REACTIONS.map((emoji) => (
        // A reaction that is refused is not worth a message.
        <button key={emoji} type="button" onClick={() => client.react(emoji).catch(() => {})}>
          {emoji}
        </button>
      ))}
      <Bursts client={client} />
    </aside>
  );
}
