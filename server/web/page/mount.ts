import { type ComponentChild, render } from 'preact';

/** Renders a page into its HTML file's `#app`. */
export function mount(page: ComponentChild): void {
  render(page, document.getElementById('app') as HTMLElement);
}
