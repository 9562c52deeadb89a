import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { LIMITS } from 'tallyroom-client';
import { countGraphemes } from 'unicode-segmenter/grapheme';
import { useTranslator } from '../i18n/translator.ts';

/** Counts as the server does: what a person sees as one character is one. `maxlength` would cut emoji short. */
export function isTooLong(text: string, limit: number): boolean {
  const sent = text.trim();
  return countGraphemes(sent) > limit || new Blob([sent]).size > limit * LIMITS.bytesPerCharacter;
}

interface TextFieldProps {
  label: string;
  value: string;
  limit: number;
  /** Makes it a text area. */
  rows?: number;
  readOnly?: boolean;
  onInput(value: string): void;
}

export function TextField({ label, value, limit, rows, readOnly, onInput }: TextFieldProps): JSX.Element {
  const t = useTranslator();
  const faultId = useId();
  const tooLong = isTooLong(value, limit);
  const shared = {
    class: 'input',
    dir: value ? ('auto' as const) : undefined,
    value,
    readOnly,
    placeholder: label,
    'aria-label': label,
    'aria-invalid': tooLong,
    'aria-describedby': tooLong ? faultId : undefined,
    onInput: (event: Event) => onInput((event.currentTarget as HTMLInputElement).value),
  };
  return (
    <div class="text-field">
      {rows ? <textarea {...shared} rows={rows} /> : <input {...shared} autocomplete="off" />}
      {tooLong && (
        <p id={faultId} role="alert">
          {countGraphemes(value.trim()) > limit ? t('tooLong', { n: limit }) : t('tooHeavy')}
        </p>
      )}
    </div>
  );
}
