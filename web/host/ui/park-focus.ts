/**
 * Moves the focus to what surrounds a button that is about to vanish. It would otherwise fall to the page, where the
 * next press of Space advances the talk.
 */
export function parkFocus(around: HTMLElement | null): void {
  if (!around) return;
  around.tabIndex = -1;
  around.addEventListener('blur', () => around.removeAttribute('tabindex'), { once: true });
  around.focus({ preventScroll: true });
}
