import { useLayoutEffect } from 'preact/hooks';
import { commandFor, type Focus } from './keys.ts';
import type { Command } from './steps.ts';

export function focusOf(element: Element | null): Focus {
  if (element?.matches('button, summary, [type=checkbox], [type=file], [tabindex]')) return 'button';
  return element?.matches('input, textarea, select') ? 'field' : 'page';
}

/** Keys and clickers, but never while typing or while a dialog asks something. */
export function useKeys(enabled: boolean, onCommand: (command: Command) => void): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      if (!enabled || event.defaultPrevented || document.querySelector('dialog[open]')) return;
      const command = commandFor(event, focusOf(document.activeElement));
      if (!command) return;
      event.preventDefault();
      if (!event.repeat) onCommand(command);
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}
