import type { JSX } from 'preact';

/** The longer the text, the smaller its type, so that it leaves most of the screen to the chart. */
export function Heading({ text }: { text: string }): JSX.Element {
  // CJK and emoji are about twice as wide as other letters.
  const width = text.length + (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);
  const size = Math.min(2.9, Math.max(1, 21 / Math.sqrt(width)));
  return (
    <h1 class="display-heading" dir="auto" style={{ '--size': size }}>
      {text}
    </h1>
  );
}
