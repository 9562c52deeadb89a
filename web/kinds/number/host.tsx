import type { HostView } from '../host-view.tsx';

export const host: HostView<'number'> = {
  purpose: 'An estimate, with a right value if you like.',
  icon: 'M10 4 8 20M16 4l-2 16M5 9h15M4 15h15',
  facts: ({ min, max, unit, correct, tolerance }) => [
    min != null && `from ${min}`,
    max != null && `up to ${max}`,
    !!unit && `in ${unit}`,
    correct != null && `right: ${correct}${tolerance ? ` ± ${tolerance}` : ''}`,
  ],
};
