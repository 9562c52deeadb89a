import type { Command } from './steps.ts';

export const SHORTCUTS: Array<{ command: Command; keys: string[]; shown: string[]; does: string }> = [
  {
    command: 'next',
    keys: ['pagedown', 'arrowright', 'arrowdown', ' '],
    shown: ['Page Down', '→', '↓', 'Space'],
    does: 'Next step',
  },
  { command: 'previous', keys: ['pageup', 'arrowleft', 'arrowup'], shown: ['Page Up', '←', '↑'], does: 'Go back' },
  { command: 'voting', keys: ['o'], shown: ['O'], does: 'Open or close voting' },
  { command: 'reveal', keys: ['r'], shown: ['R'], does: 'Reveal the results' },
  { command: 'blank', keys: ['b', '.'], shown: ['B', '.'], does: 'Blank the display' },
  { command: 'join', keys: ['j'], shown: ['J'], does: 'Show how to join' },
  { command: 'leaderboard', keys: ['l'], shown: ['L'], does: 'Show the leaderboard' },
];

/** What has the focus: somewhere to type or choose, something that Space presses, or neither. */
export type Focus = 'field' | 'button' | 'page';

type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey'>;

export function commandFor({ key, ctrlKey, metaKey, altKey }: Press, focus: Focus): Command | undefined {
  if (ctrlKey || metaKey || altKey || focus === 'field' || (focus === 'button' && key === ' ')) return undefined;
  return commandOn(key);
}

const SCROLL_KEYS = ['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp', ' '];

export const scrolls = (key: string): boolean => SCROLL_KEYS.includes(key);

export function commandOn(key: string): Command | undefined {
  return SHORTCUTS.find(({ keys }) => keys.includes(key.toLowerCase()))?.command;
}
