import type { JSX } from 'preact';
import { widthInLetters } from '../charts/text-size.ts';

/** The longer the text, the smaller its type, so that it leaves most of the screen to the chart. */
export function Heading({ text }: { text: string }): JSX.Element {
  const byLength = Math.max(1, 21 / Math.sqrt(widthInLetters(text)));
  const byLines = Math.max(0.7, 3.6 / Math.sqrt(text.split('\n').length));
  const size = Math.min(2.9, byLength, byLines);
  return (
    <h1 class="display-heading" dir="auto" style={{ '--size': size }}>
      {text}
    </h1>
  );
}
