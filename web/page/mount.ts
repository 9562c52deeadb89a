import { type ComponentChild, render } from 'preact';
import { ignoreSecondClicks } from '../parts/ignore-second-clicks.ts';

import.meta.glob('../kinds/*/*.css', { eager: true });

/** Renders a page into its HTML file's `#app`. */
export function mount(page: ComponentChild): void {
  ignoreSecondClicks(document.body);
  render(page, document.getElementById('app') as HTMLElement);
}
