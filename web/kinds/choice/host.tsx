import type { HostView } from '../host-view.tsx';

export const host: HostView<'choice'> = {
  purpose: 'Pick one option, or several.',
  icon: 'M4 6h10M4 12h16M4 18h6',
  facts: ({ maxChoices = 1 }) => [maxChoices > 1 && `pick up to ${maxChoices}`],
};
