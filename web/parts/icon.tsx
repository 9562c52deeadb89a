import type { JSX } from 'preact';

const STAR = 'm12 3 2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z';

const PATHS = {
  alert: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7.5v5.5M12 16.5v.1',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2',
  cross: 'm6 6 12 12M18 6 6 18',
  down: 'm6 9 6 6 6-6',
  display: 'M3 5h18v11H3zM12 16v4M8 20h8',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  grip: 'M5 9h14M5 15h14',
  hidden: 'M3 10c4 6 14 6 18 0M12 14.5V18M6.5 13 4.5 16M17.5 13l2 3',
  keyboard: 'M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8',
  next: 'm9 6 6 6-6 6',
  pause: 'M9 5v14M15 5v14',
  people:
    'M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20a6.5 5.5 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4M18.5 15c2 1 3 3 3 5',
  pin: 'M8 3h8M9.5 3v6L6 14h12l-3.5-5V3M12 14v7',
  plus: 'M12 6v12M6 12h12',
  previous: 'm15 6-6 6 6 6',
  refresh: 'M20 5v5h-5M19.5 10A8 8 0 1 0 19 16',
  spinner: 'M12 3a9 9 0 1 0 9 9',
  star: STAR,
  tally: 'M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8',
  up: 'm6 15 6-6 6 6',

  // The kinds of poll.
  choice: 'M4 6h10M4 12h16M4 18h6',
  ranking: 'M3 20v-8h6v8M9 20V5h6v15M15 20v-5h6v5M3 20h18',
  scale: STAR,
  words: 'M7 19a4.5 4.5 0 0 1-.6-9 6 6 0 0 1 11.4 1A4 4 0 0 1 17.5 19z',
  text: 'M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5',
  board: 'm12 4 8 9h-5v7H9v-7H4z',
  quiz: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`symbol symbol-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
