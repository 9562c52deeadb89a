import type { JSX } from 'preact';
import { type MessageKey, useTranslator } from '../i18n/translator.ts';

interface SegmentsProps<Name extends MessageKey> {
  names: readonly Name[];
  chosen: Name;
  onChoose(name: Name): void;
}

export function Segments<Name extends MessageKey>({ names, chosen, onChoose }: SegmentsProps<Name>): JSX.Element {
  const t = useTranslator();
  return (
    <div class="segments">
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={name === chosen} onClick={() => onChoose(name)}>
          {t(name)}
        </button>
      ))}
    </div>
  );
}
