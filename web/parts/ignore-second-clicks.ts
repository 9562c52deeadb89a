const DOUBLE_CLICK_MS = 550;
/** How far the second half of a double click may stray from the first, in pixels. */
const STRAY = { mouse: 6, finger: 20 };
/** Text and fields are left alone, since a double click selects a word there. */
const CONTROL = 'button, a, summary, label, [type=checkbox], [type=radio], [type=file]';

/**
 * Makes a double click or double tap one action on every control inside `root`. The second half is known by its time
 * and place, not by its target: by then another row, a dialog or another page may be under the pointer. The keyboard
 * is not affected, nor is a control inside `data-repeats`, which is meant to be tapped again and again.
 */
export function ignoreSecondClicks(root: HTMLElement | null): void {
  if (!root) return;
  let first: MouseEvent | undefined;
  let stray = STRAY.mouse;
  let isSecond = false;
  let uncover: ReturnType<typeof setTimeout> | undefined;

  const press = (event: PointerEvent): void => {
    isSecond =
      first !== undefined &&
      event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= stray;
    if (!isSecond) stray = event.pointerType === 'mouse' ? STRAY.mouse : STRAY.finger;
  };

  const click = (event: MouseEvent): void => {
    // A click that comes from the keyboard has no count.
    if (event.detail === 0) return;
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else if ((event.target as Element).closest(CONTROL)?.closest('[data-repeats]') === null) {
      first = event;
      // base.css covers the spot meanwhile, so that what slides under it does not look pressed or open its menu.
      root.style.setProperty('--clicked-x', `${event.clientX}px`);
      root.style.setProperty('--clicked-y', `${event.clientY}px`);
      root.style.setProperty('--clicked-reach', `${stray + 1}px`);
      root.toggleAttribute('data-clicked', true);
      clearTimeout(uncover);
      uncover = setTimeout(() => root.removeAttribute('data-clicked'), DOUBLE_CLICK_MS);
    }
  };

  root.addEventListener('pointerdown', press, true);
  // The focus stays where the first click put it.
  root.addEventListener('mousedown', (event) => isSecond && event.preventDefault(), true);
  root.addEventListener('click', click, true);
}
