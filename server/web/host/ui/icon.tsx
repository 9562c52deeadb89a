import type { JSX } from 'preact';

const PATHS = {
  choice: 'M4 6h10M4 12h16M4 18h6',
  ranking: 'M3 20v-8h6v8M9 20V5h6v15M15 20v-5h6v5M3 20h18',
  scale: 'm12 3 2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z',
  words: 'M7 19a4.5 4.5 0 0 1-.6-9 6 6 0 0 1 11.4 1A4 4 0 0 1 17.5 19z',
  text: 'M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5',
  board: 'm12 4 8 9h-5v7H9v-7H4z',
  quiz: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8',
  add: 'M12 5v14M5 12h14',
  remove: 'M6 6l12 12M18 6 6 18',
  back: 'm15 5-7 7 7 7',
  forward: 'm9 5 7 7-7 7',
  grip: 'M5 9h14M5 15h14',
  display: 'M3 5h18v11H3zM12 16v4M8 20h8',
  people:
    'M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6.5M18 14.5a6.5 6.5 0 0 1 3.5 5.5',
  keyboard: 'M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8',
};

/** Decoration only: whatever holds it has a name of its own. */
export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
